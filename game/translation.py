"""The language and preset of a page's sentences. To Django, a preset is a variant of the language."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, override, to_locale

from wording import Words, compiled


def using_preset(preset: str) -> AbstractContextManager[None]:
    """Within this, templates and Django's gettext use the preset's sentences."""
    return override(compiled.variant(current_words().language, preset))


def uses_preset_from_query(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a screen that a table opens with `?preset=`. Its links pass that on with `preset_query`."""

    @wraps(view)
    def view_with_preset(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with using_preset(request.GET.get("preset", "")):
            return view(request, **arguments)

    return view_with_preset


def preset_query(joiner: str = "?") -> str:
    preset = current_words().preset
    return "" if preset == "swipe" else f"{joiner}preset={preset}"


def current_words(preset: str = "") -> Words:
    """The Words for this request's language and, unless another is given, its current preset."""
    language, current = compiled.language_and_preset(get_language() or settings.LANGUAGE_CODE)
    return Words(language, preset or current)


def compile_catalogues() -> None:
    """Call before anything is translated. It has work to do only once for each release."""
    folder = Path(settings.LOCALE_PATHS[0])
    for language, _ in settings.LANGUAGES:
        files = {
            preset: folder / to_locale(compiled.variant(language, preset)) / "LC_MESSAGES/django.mo"
            for preset in compiled.PRESETS
        }
        if not all(file.exists() for file in files.values()):
            compiled.write(language, files)
