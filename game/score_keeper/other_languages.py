"""Turns the words of a typed score into English.

Every language is accepted, whatever the page's, since the people who share a sheet may speak several.
"""

import re
from functools import cache

from game.engine.cards import RANKS, WILD_RANK
from wording import Words
from wording.catalogue import written_languages
from wording.words import without_accents

# "as" is French and Spanish for an Ace, and is read as one already.
_READ_ALREADY = {"as"}
_COURT = ("jack", "queen", "king")
_BEFORE_A_DIGIT = re.compile(
    r"\b(one|two|three|four|five|six|seven|eight|nine|ten) (10|[2-9])\b(?! ?[a-z]+s\b)"
)


def _typed(words: Words) -> dict[str, str]:
    """Maps each English word to what people type for it in this language, separated by commas."""
    return {
        # Translators: What people type for the player who went out.
        "out": words.pgettext("typed", "out, went out, nothing, zero"),
        "points": words.pgettext("typed", "point, points"),
        "rounds": words.pgettext("typed", "round, rounds"),
        "cards": words.pgettext("typed", "card, cards"),
        "and": words.pgettext("typed", "and"),
        # Translators: Every form of it, as in "one King".
        "one": words.pgettext("typed", "one"),
        "of spades": words.pgettext("typed", "of spades, of hearts, of diamonds, of clubs"),
        # Translators: With the letter that this card has in your country. Likewise queen and king.
        "jack": words.pgettext("typed", "jack"),
        "queen": words.pgettext("typed", "queen"),
        "king": words.pgettext("typed", "king"),
    }


@cache
def _glossary() -> tuple[dict[str, str], re.Pattern[str]]:
    english = Words()
    glossary: dict[str, str] = {}
    for words in map(Words, written_languages()):
        pairs = [(words.number(count), english.number(count)) for count in range(2, 11)]
        for rank in RANKS + WILD_RANK:
            pairs += [(words.rank(rank, form), english.rank(rank, form)) for form in ("plural", "name")]
        pairs += [(each, meaning) for meaning, typed in _typed(words).items() for each in typed.split(",")]
        pairs += [
            (f"{own}s", f"{meaning}s") for own, meaning in pairs if meaning in _COURT and len(own.strip()) > 3
        ]
        glossary |= {without_accents(own.strip().casefold()): meaning.lower() for own, meaning in pairs}
    glossary = {
        own: meaning for own, meaning in glossary.items() if own[:1].isalpha() and own not in _READ_ALREADY
    }
    # A suit's letter after a number is left alone: 9d is no Queen.
    longest_first = "|".join(map(re.escape, sorted(glossary, key=len, reverse=True)))
    return glossary, re.compile(rf"(?<![a-z])(?!(?<=\d)[shdc]\b)(?:{longest_first})(?![a-z'’])")


def in_english(text: str) -> str:
    """Translates the known words in `text`, which must be in lower case."""
    glossary, known = _glossary()
    bare = without_accents(text)
    translated = known.sub(lambda word: glossary[word[0]], bare)
    if translated == bare:
        return text
    # French has no plural for a number card: "deux 3" is two Threes.
    return _BEFORE_A_DIGIT.sub(r"\1 \2s", translated)
