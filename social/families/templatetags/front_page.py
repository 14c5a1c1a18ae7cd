from django import template

from accounts.identity import Identity
from social.families.front_page import FrontPage, front_page

register = template.Library()


@register.simple_tag
def own_tables(identity: Identity, greets: bool) -> FrontPage:
    return front_page(identity, greets=greets)
