from django import template
from django.urls import reverse
from django.utils.html import format_html, json_script

from game.translation import current_words
from game.wording import scripts
from game.wording.catalogue import ENGLISH

register = template.Library()


@register.simple_tag
def words_for_scripts() -> str:
    """Goes before the first module, since deferred scripts and modules run in the page's order."""
    english = json_script(scripts.english(), "words")
    language = current_words().language
    if language == ENGLISH:
        return english
    address = reverse("words", args=[language, scripts.translation(language).fingerprint])
    return format_html('{}<script defer src="{}"></script>', english, address)
