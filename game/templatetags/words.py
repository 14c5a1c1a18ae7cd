from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html, json_script
from django.utils.safestring import mark_safe

from game import regions
from game.codes import BadCode, normalise_code
from game.translation import current_words, preset_query
from wording import scripts
from wording.catalogue import ENGLISH

register = template.Library()
register.simple_tag(preset_query)


@register.simple_tag
def page_language() -> str:
    """The page's language. Django's own tag would give a preset's variant of it, such as `es-x-swoop`."""
    return current_words().language


@register.simple_tag
def languages_by_own_name() -> list[tuple[str, str]]:
    """Each language under its own name. Django's tag would translate the names into the page's language."""
    return list(settings.LANGUAGES)


@register.filter
def listed_names(names: list[str]) -> str:
    marked = '<bdi translate="no">{}</bdi>'
    return mark_safe(current_words().listed(names, lambda name: format_html(marked, shown_name(name))))


@register.filter
def shown_name(player: object) -> str:
    return current_words().name(str(player))


@register.filter
def number(value: float | None, decimals: int = 0) -> str:
    return "" if value is None else regions.number(value, decimals)


@register.filter
def code_problem(typed: str) -> str:
    try:
        normalise_code(typed)
    except BadCode as error:
        return error.why.say(current_words())
    return ""


@register.simple_tag
def words_for_scripts() -> str:
    """The sentences for a page's scripts. They are its first module, since every other one waits for them."""
    english = json_script(scripts.english(), "words")
    language = current_words().language
    if language == ENGLISH:
        return english
    address = reverse("words", args=[language, scripts.translation(language).fingerprint])
    return format_html('{}<script type="module" src="{}"></script>', english, address)
