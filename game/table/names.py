"""The names at a table."""

import unicodedata
from collections.abc import Iterable
from itertools import count

ROBOT_NAMES = (
    "Robby", "Gort", "R2", "Threepio", "Marvin", "Bender", "HAL", "WALL·E", "K-9", "Dalek", "TARS", "Data",
)  # fmt: skip
LONGEST_NAME = 20
# Persian, Indic scripts and emoji need these two invisible characters.
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, but blank on screen.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


class BadName(ValueError):
    """Its text is for a person to read."""


def clean_name(typed: str) -> str:
    """A guest's name without stray spaces, control characters or direction overrides."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = " ".join("".join(c for c in spaced if c in _JOINERS or _is_shown(c)).split())
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise BadName("Type a name, so that the others know who you are.")
    if len(name) > LONGEST_NAME:
        raise BadName(f"A name can have {LONGEST_NAME} characters at most.")
    return name


def _is_shown(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs", "Co") and character not in _BLANKS


def likeness(name: str) -> str:
    """Names with the same likeness would be taken for each other."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if c not in _JOINERS and not "\ufe00" <= c <= "\ufe0f")


def _letters(name: str) -> str:
    return "".join(c for c in likeness(name) if c.isalnum())


def is_robot_name(name: str) -> bool:
    return _letters(name) in map(_letters, ROBOT_NAMES)


def unique_name(wanted: str, taken: Iterable[str]) -> str:
    used = set(map(likeness, taken))
    numbered = (wanted if n == 1 else f"{wanted} {n}" for n in count(1))
    return next(name for name in numbered if likeness(name) not in used)
