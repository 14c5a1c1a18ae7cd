"""A generated language for tests. It accents every letter, so plain letters on a screen are unmarked text."""

import re
import string

LANGUAGE = "en-xa"
# Babel writes lists and dates in Greek, which has no plain Latin letters either.
LOCALE = "el"

_ACCENTED = str.maketrans(string.ascii_letters, "áƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")
_NOT_WORDS = re.compile(r"(<[^>]*>|&#?\w+;|%(?:\(\w+\))?[.\d]*[a-z%]|\{\w*\})")


def mark(text: str) -> str:
    pieces = _NOT_WORDS.split(text)
    pieces[::2] = [piece.translate(_ACCENTED) for piece in pieces[::2]]
    return f"⟦{''.join(pieces)}⟧"
