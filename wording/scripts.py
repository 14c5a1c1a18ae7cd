"""The part of the catalogue that a page's scripts use."""

import hashlib
import json
from functools import cache
from typing import NamedTuple

from . import pseudo
from .catalogue import TEMPLATE, catalogue_of, read, texts
from .presets import PRESET_SENTENCES, key_of
from .words import CARDS

_RANK_FORMS = ("name", "plural", "one", "some")


class Script(NamedTuple):
    text: str
    fingerprint: str


@cache
def english() -> dict[str, object]:
    """The English that scripts need and do not contain: the card phrases and the presets' sentences."""
    ranks = {rank: {form: all[form] for form in _RANK_FORMS} for rank, all in CARDS["ranks"].items()}
    presets = {
        preset: {key: text for key, text in sentences.items() if key in _keys()}
        for preset, sentences in PRESET_SENTENCES.items()
    }
    return {"cards": CARDS | {"ranks": ranks}, "presets": presets}


@cache
def translation(language: str) -> Script:
    catalogue = catalogue_of(language)
    forms = json.dumps({k: v for k, v in catalogue.forms.items() if k in _keys()}, ensure_ascii=False)
    locale = json.dumps(pseudo.LOCALE if language == pseudo.LANGUAGE else language)
    plural = f"(n) => Number({catalogue.plural_rule})"
    text = f"globalThis.swipeTranslation = {{locale: {locale}, plural: {plural}, forms: {forms}}};\n"
    return Script(text, hashlib.sha256(text.encode()).hexdigest()[:10])


@cache
def _keys() -> frozenset[str]:
    return frozenset(
        key_of(message.context, text)
        for message in read(TEMPLATE)
        if any(path.endswith((".js", "cards.json")) for path, _ in message.locations)
        for text in texts(message.id)
    )
