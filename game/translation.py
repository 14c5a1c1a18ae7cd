"""Puts the catalogue and the presets' sentences behind Django's own gettext and template tags."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, trans_real

from wording import Words, pseudo
from wording.catalogue import catalogue_of
from wording.presets import PRESET_SENTENCES, in_preset

_preset = ContextVar("preset", default="swipe")


@contextmanager
def speaking(preset: str) -> Iterator[None]:
    """Within this, templates and Django's gettext use the preset's sentences."""
    token = _preset.set(preset)
    try:
        yield
    finally:
        _preset.reset(token)


def speaks_asked_preset(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a screen that a table opens with `?preset=`. Its links pass that on with `preset_query`."""

    @wraps(view)
    def speaking_view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        asked = request.GET.get("preset", "")
        with speaking(asked if asked in PRESET_SENTENCES else "swipe"):
            return view(request, **arguments)

    return speaking_view


def preset_query(joiner: str = "?") -> str:
    return "" if _preset.get() == "swipe" else f"{joiner}preset={_preset.get()}"


def current_words(preset: str = "") -> Words:
    """For the language of this request and, unless another is given, the preset being spoken."""
    return Words(get_language() or settings.LANGUAGE_CODE, preset or _preset.get())


class _Translation(trans_real.DjangoTranslation):
    """Swipe's catalogue first, and then those that Django and its apps bring."""

    def gettext(self, message: str) -> str:
        return self._ours(message, message, None) or self._theirs(super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._ours(msgid1, msgid2, n) or self._theirs(super().ngettext(msgid1, msgid2, n))

    def _ours(self, one: str, many: str, count: int | None) -> str | None:
        context, _, one = one.rpartition(trans_real.CONTEXT_SEPARATOR)
        words = Words(self.language(), _preset.get())
        if in_preset(words.preset, context, one) == one:
            return catalogue_of(words.language).find(context, one, count)
        return words.find(context, one, many.rpartition(trans_real.CONTEXT_SEPARATOR)[2], count)

    def _theirs(self, text: str) -> str:
        if self.language() != pseudo.LANGUAGE:
            return text
        return pseudo.mark(text.rpartition(trans_real.CONTEXT_SEPARATOR)[2])


def install() -> None:
    # Django reads only compiled catalogues, and has no public way to be given another kind.
    for language, _ in settings.LANGUAGES:
        trans_real._translations[language] = _Translation(language)  # type: ignore[attr-defined]
    trans_real._default = None  # type: ignore[attr-defined]
