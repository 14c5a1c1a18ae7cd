"""Reads the gettext catalogues as they are written, so that a host needs no gettext programs."""

import gettext
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

from . import pseudo
from .presets import key_of

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locale")
TEMPLATE = FOLDER / "swipe.pot"
_ENGLISH_PLURAL = "n != 1"


class Catalogue(NamedTuple):
    forms: dict[str, tuple[str, ...]]
    """Each translation's plural forms, by `key_of` its English singular."""
    plural_rule: str
    """The expression that picks the plural form for `n`. It is valid in both C and JavaScript."""
    plural: Callable[[int], int]

    def find(self, context: str | None, text: str, count: int | None = None) -> str | None:
        forms = self.forms.get(key_of(context, text))
        if not forms:
            return None
        return forms[0 if count is None else min(self.plural(count), len(forms) - 1)]


@cache
def catalogue_of(language: str) -> Catalogue:
    if language == ENGLISH:
        return Catalogue({}, _ENGLISH_PLURAL, gettext.c2py(_ENGLISH_PLURAL))
    written = read(TEMPLATE if language == pseudo.LANGUAGE else file_of(language))
    rule = _ENGLISH_PLURAL if language == pseudo.LANGUAGE else written.plural_expr
    return Catalogue(forms_in(written, language), rule, gettext.c2py(rule))


def forms_in(written: Catalog, language: str) -> dict[str, tuple[str, ...]]:
    if language == pseudo.LANGUAGE:
        return {key(m): tuple(map(pseudo.mark, texts(m.id))) for m in written if m.id}
    return {key(m): texts(m.string) for m in written if m.id and not m.fuzzy and all(texts(m.string))}


def file_of(language: str) -> Path:
    return FOLDER / f"{language}.po"


def written_languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.po"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def key(message: Message) -> str:
    return key_of(message.context, texts(message.id)[0])


def texts(field: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel gives one string for a plain message, and several for one with plurals."""
    return tuple(field) if isinstance(field, tuple | list) else (field or "",)
