"""Which language and preset a page speaks. Django takes a preset for a variant of the language."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, override, to_locale

from wording import Words, compiled


def speaking(preset: str) -> AbstractContextManager[None]:
    """Within this, templates and Django's gettext use the preset's sentences."""
    return override(compiled.variant(current_words().language, preset))


def speaks_asked_preset(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a screen that a table opens with `?preset=`. Its links pass that on with `preset_query`."""

    @wraps(view)
    def speaking_view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with speaking(request.GET.get("preset", "")):
            return view(request, **arguments)

    return speaking_view


def preset_query(joiner: str = "?") -> str:
    preset = current_words().preset
    return "" if preset == "swipe" else f"{joiner}preset={preset}"


def current_words(preset: str = "") -> Words:
    """For the language of this request and, unless another is given, the preset being spoken."""
    language, spoken = compiled.language_and_preset(get_language() or settings.LANGUAGE_CODE)
    return Words(language, preset or spoken)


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
