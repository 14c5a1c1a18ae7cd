"""Puts the catalogue and the presets' sentences behind Django's own gettext and template tags."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.utils.translation import get_language, trans_real

from .wording import Words, pseudo
from .wording.catalogue import catalogue_of
from .wording.presets import in_preset

_preset = ContextVar("preset", default="swipe")


@contextmanager
def speaking(preset: str) -> Iterator[None]:
    """Within this, templates and Django's gettext use the preset's sentences."""
    token = _preset.set(preset)
    try:
        yield
    finally:
        _preset.reset(token)


def current_words() -> Words:
    """For the language of this request, and the preset being spoken."""
    return Words(get_language() or settings.LANGUAGE_CODE, _preset.get())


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
