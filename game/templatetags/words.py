from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html, json_script
from django.utils.safestring import mark_safe

from game.codes import BadCode, normalise_code
from game.translation import current_words, preset_query
from wording import scripts
from wording.catalogue import ENGLISH

register = template.Library()
register.simple_tag(preset_query)


@register.simple_tag
def page_language() -> str:
    """Django's own tag would give the preset's variant of it."""
    return current_words().language


@register.simple_tag
def languages_by_own_name() -> list[tuple[str, str]]:
    """Django's own tag would translate the names, which are for those who cannot read this page."""
    return list(settings.LANGUAGES)


@register.filter
def listed_names(names: list[str]) -> str:
    marked = [format_html('<bdi translate="no">{}</bdi>', name) for name in names]
    return mark_safe(current_words().listed(marked))


@register.filter
def code_problem(typed: str) -> str:
    try:
        normalise_code(typed)
    except BadCode as error:
        return error.why.say(current_words())
    return ""


@register.simple_tag
def words_for_scripts() -> str:
    """The first module of a page. A deferred script would be fetched last, and hold up all the others."""
    english = json_script(scripts.english(), "words")
    language = current_words().language
    if language == ENGLISH:
        return english
    address = reverse("words", args=[language, scripts.translation(language).fingerprint])
    return format_html('{}<script type="module" src="{}"></script>', english, address)
