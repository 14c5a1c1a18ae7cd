"""What the front page and the live table ask about a browser's kept tables."""

from django import template

from accounts.identity import Identity
from game.players.who import BrowserPlayer
from social.families.front_page import FrontPage, front_page
from social.families.models import KeptTable
from social.families.time_zone import wants_zone_of

register = template.Library()


@register.simple_tag
def own_tables(identity: Identity, greets: bool) -> FrontPage:
    return front_page(identity, greets=greets)


@register.simple_tag
def wants_zone(player: BrowserPlayer | None) -> bool:
    """Whether the kept table that this player has come to is waiting for their browser's time zone."""
    if not (player and player.membership):
        return False
    table = KeptTable.objects.filter(code=player.membership.table).first()
    return table is not None and wants_zone_of(player, table)
