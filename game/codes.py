"""Table codes: making them, and reading them as people type them."""

import re
import secrets
import unicodedata
from itertools import takewhile
from urllib.parse import unquote

from wording import Problem

# The alphabet leaves out look-alikes (0 O Q D, 1 I L J, 2 Z, 5 S, 6 G, 8 B, U V). It also leaves out A and E,
# so that no code spells a word.
ALPHABET = "3479CFHKMNPRTWXY"
RANDOM_LENGTH = 6
SHORTEST, LONGEST = 3, 16
ROBOTS_COOKIE = "swipe_robots"
"""Holds the code that Play robots now has just made."""
_LINK = re.compile(r"/t/([^/?#\s]+)", re.IGNORECASE)


class BadCode(Problem, ValueError):
    pass


def random_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(RANDOM_LENGTH))


def normalise_code(typed: str) -> str:
    """The code in `typed`, which may be a pasted link."""
    text = unicodedata.normalize("NFKC", typed)
    # A mail scanner encodes the whole link, to wrap it in one of its own.
    if link := _LINK.search(text) or _LINK.search(unquote(text)):
        text = _up_to_punctuation(unquote(link[1]))
    code = "".join(c for c in text if not _is_ignored(c))
    if code and not (code.isascii() and code.isalnum()):
        raise BadCode("code_characters")
    if not SHORTEST <= len(code) <= LONGEST:
        raise BadCode("code_length", least=SHORTEST, most=LONGEST)
    return code.upper()


def code_or_nothing(typed: str) -> str:
    try:
        return normalise_code(typed)
    except BadCode:
        return ""


def _is_ignored(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) in ("Pd", "Cf")


def _up_to_punctuation(text: str) -> str:
    """Cuts the text at punctuation or an emoji. A stray letter is kept, so that the code is refused and does
    not lead to another table.
    """
    plain = unicodedata.normalize("NFKC", text)
    return "".join(takewhile(lambda c: c.isalnum() or _is_ignored(c), plain))
