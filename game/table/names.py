"""The names at a table."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from wording import Problem
from wording.words import GUEST_MARK, without_accents

ROBOT_NAMES = (
    "Robby", "Gort", "R2", "Threepio", "Marvin", "Bender", "HAL", "WALL·E", "K-9", "Dalek", "TARS", "Data",
)  # fmt: skip
TV_NAME = "TV"
LONGEST_NAME = 20
LONGEST_TABLE_NAME = 40
# These are invisible, but Persian, Indic scripts and emoji need them. Comparisons ignore them.
_UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode counts these as letters or symbols, but they are blank on screen.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# A phone curls quotes and lengthens dashes, and some keyboards have only an accent for an apostrophe.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("’‘‚‛′‵`´ʼʻʹʽꞌ׳＇", "'") | dict.fromkeys("“”„‟″«»״", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)
_LOOK_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}


class BadName(Problem, ValueError):
    pass


def clean_name(typed: str, longest: int = LONGEST_NAME) -> str:
    """A guest's name without stray spaces, control characters or direction overrides."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = " ".join("".join(c for c in spaced if _UNSEEN.match(c) or _is_shown(c)).split())
    if is_blank(name):
        raise BadName("no_name")
    if len(name) > longest:
        raise BadName("name_too_long", most=longest)
    return name


def clean_table_name(typed: str) -> str:
    if is_blank(typed):
        raise BadName("no_table_name")
    return clean_name(typed, LONGEST_TABLE_NAME)


def is_blank(text: str) -> bool:
    return not any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in text)


def _is_shown(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs", "Co") and character not in _BLANKS


def comparable_name(name: str) -> str:
    """The form in which names are compared, ignoring case, invisible characters and the shape of marks."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", name.translate(_PLAIN_MARKS)).casefold())


def _letters(name: str) -> str:
    return "".join(c for c in comparable_name(name) if c.isalnum())


def could_be_a_disguise(name: str) -> bool:
    """Whether this is a robot's name, or mixes alphabets within a word to imitate another name."""
    scripts = (
        {unicodedata.name(c, "").partition(" ")[0] for c in word} for word in comparable_name(name).split()
    )
    mixed = any(len(word & _LOOK_ALIKE_SCRIPTS) > 1 for word in scripts)
    return mixed or _letters(name) in map(_letters, ROBOT_NAMES)


def as_guest(name: str) -> str:
    return f"{name} {GUEST_MARK}"


def member_name(wanted: str, taken: Iterable[str] = ()) -> str:
    """An organiser vouches for a member, so only a name like a robot's is marked as a guest's."""
    name = wanted.removesuffix(as_guest(""))
    return unique_name(as_guest(name) if could_be_a_disguise(name) else name, taken)


def is_same_name(one: str, other: str) -> bool:
    """A loose match, for guessing who somebody is. People often leave out accents, punctuation and spaces."""
    return _loose(one) == _loose(other)


def _loose(name: str) -> str:
    bare = without_accents(comparable_name(name))
    return "".join(c for c in bare if unicodedata.category(c)[0] not in "PZ") or bare


def likeliest(typed: str, names: Iterable[str]) -> str | None:
    """Which of these names was meant, if any. Lucía and Lucia may both be there."""
    return max(
        (name for name in names if is_same_name(name, typed)),
        key=lambda name: (name == typed, comparable_name(name) == comparable_name(typed)),
        default=None,
    )


def unique_name(wanted: str, taken: Iterable[str]) -> str:
    used = set(map(comparable_name, taken))
    numbered = (wanted if n == 1 else f"{wanted} {n}" for n in count(1))
    return next(name for name in numbered if comparable_name(name) not in used)
