"""Reads one player's score for a round as people type it: a number, a sum, or leftover cards."""

import re
import unicodedata
from collections import Counter
from math import prod
from typing import NamedTuple

from game.engine.cards import RANKS, WILD, WILD_RANK, Rank
from game.engine.options import Options
from wording import Problem, Words

from .other_languages import in_english

MOST_POINTS = 999
_OUT = {"out", "went out", "gone out", "none", "nil", "nothing", "zero", "o", "-", "--"}
_SPELLED = {Words().rank(rank).lower(): rank for rank in RANKS + WILD_RANK} | dict.fromkeys(
    ("swipe", "swoop", "wild"), WILD_RANK
)
_SHORT = {rank.lower(): rank for rank in RANKS} | {"10": "T", "xx": WILD_RANK}
_NAMES = _SPELLED | _SHORT
_NUMBER_WORDS = {"one": 1} | {Words().rank(rank).lower(): n for n, rank in enumerate(RANKS[1:10], start=2)}
_UNIT = re.compile(r"\s*(?<![a-z])(points?|pts?|p)$")
_SURELY_CARDS = re.compile(r"^cards?:?|[♠♥♦♣♤♡♢♧]|\bof (spade|heart|diamond|club)s?")
_FILLER = re.compile(rf"{_SURELY_CARDS.pattern}|(?<=[a-z] )cards?\b|\band\b")


class BadEntry(Problem, ValueError):
    pass


class Entry(NamedTuple):
    points: int
    ranks: tuple[Rank, ...] = ()
    """The leftover cards, if that is how the score was given."""


def read_entry(typed: str, options: Options) -> Entry:
    text = _UNIT.sub("", _plain(typed))
    if not text:
        raise BadEntry("no_score")
    if text in _OUT:
        return Entry(0)
    working, _, claimed = text.lstrip("=+ ").partition("=")
    if re.search(r"(^|\s)-\s*\d|\d-\d", working):
        raise BadEntry("negative_score")
    entry = _points(working.strip()) or _cards(working, options)
    if claimed.strip() and read_number(claimed) != entry.points:
        raise BadEntry("wrong_sum", points=entry.points, claimed=claimed.strip())
    if entry.points > MOST_POINTS:
        raise BadEntry("too_many_points", points=entry.points)
    return entry


def read_number(typed: str) -> int:
    whole = re.fullmatch(r"(\d{1,9})(\.00?)?\s*(rounds?)?", _UNIT.sub("", _plain(typed)))
    if not whole:
        raise BadEntry("not_a_number")
    return int(whole[1])


def _plain(typed: str) -> str:
    """Without what keyboards and pasting add: wide digits, fancy dashes, invisible marks, a full stop."""
    text = unicodedata.normalize("NFKC", typed).casefold().replace("−", "-").replace("、", ",")
    shown = (c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))
    plain = "".join("-" if unicodedata.category(c) == "Pd" else str(unicodedata.decimal(c, c)) for c in shown)
    return in_english(" ".join(plain.split()).lstrip("'\"‘“«¡ ").rstrip("'\"’”».!。, "))


def _points(text: str) -> Entry | None:
    """A number, or a sum such as 2x50 + 7."""
    if re.fullmatch(r"\d+(\.00?)?", text):
        return Entry(int(text.partition(".")[0]))
    if re.fullmatch(r"\d+,\d+", text):
        raise BadEntry("unclear_comma")
    if re.search(r"\d\.\d|\d\s*[/⁄]\s*\d", text):
        raise BadEntry("fraction")
    if re.fullmatch(r"\d+(\s*[+x×*]\s*\d+)*\s*\+?", text):
        terms = text.rstrip("+ ").split("+")
        return Entry(sum(prod(map(int, re.split("[x×*]", term))) for term in terms))
    return None


def _cards(text: str, options: Options) -> Entry:
    """Leftover cards, perhaps with points added on, as in K + 50."""
    terms = [term.strip() for term in text.split("+")]
    extra = [term for term in terms if term.isdecimal() and term not in _SHORT]
    listed = " ".join(term for term in terms if term not in extra)
    bare = re.sub(r"(?<=\d) ?[x×*] ?(?!x)", "×", _FILLER.sub(" ", listed))
    words = re.findall(r"[^\s,;&]+", bare)
    ranks = _ranks(words)
    if not ranks:
        raise BadEntry("no_score")
    if WILD_RANK in ranks and not options.wilds:
        raise BadEntry("no_wilds")
    ten = options.penalty("TS")
    could_be_points = len(terms) > 1 or all(map(str.isdecimal, words))
    if (
        ten != 10
        and not _SURELY_CARDS.search(text)
        and (words == ["ten"] or (could_be_points and "10" in words))
    ):
        raise BadEntry("unclear_ten", points=ten)
    cost = sum(
        count * options.penalty(WILD if rank == WILD_RANK else f"{rank}S")
        for rank, count in Counter(ranks).items()
    )
    return Entry(cost + sum(map(int, extra))) if extra else Entry(cost, tuple(ranks))


def _ranks(words: list[str]) -> list[Rank]:
    ranks: list[Rank] = []
    rest = list(words)
    while rest:
        word = rest.pop(0)
        count = int(word) if word.isdecimal() and len(word) < 3 else _NUMBER_WORDS.get(word)
        following = rest[0] if rest else ""
        if count and (rank := _plural(following) or (count == 1 and _SPELLED.get(following))):
            ranks += [rank] * count
            rest.pop(0)
        elif word == "a" and following in _SPELLED:
            raise BadEntry("unclear_ace", word=following)
        else:
            ranks += _ranks_in(word)
    return ranks


def _plural(word: str) -> Rank | None:
    """The rank of kings, sixes, Ks or 7's."""
    single = re.sub(r"(['’]|(?<=x)e)?s$", "", word)
    return _NAMES.get(single) if single != word else None


def _ranks_in(word: str) -> list[Rank]:
    if word in _NAMES:
        return [_NAMES[word]]
    if word[:-1] in _SHORT and word[-1] in "shdc":
        return [_SHORT[word[:-1]]]
    count, _, card = word.partition("×")
    if count.isdecimal() and len(count) < 3 and (rank := _NAMES.get(card) or _plural(card)):
        return [rank] * int(count)
    if re.fullmatch(r"[ajqkt]+", word):
        return [_SHORT[letter] for letter in word]
    if word == "1":
        raise BadEntry("no_card_one")
    if word.isdecimal():
        raise BadEntry("no_such_card", word=word)
    if _plural(word):
        raise BadEntry("how_many", word=word)
    raise BadEntry("unreadable_score", word=word[:20])
