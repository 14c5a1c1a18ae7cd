"""Sentences in one reader's language and preset. static/js/common/words.js does the same for scripts."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from babel.lists import format_list

from . import pseudo
from .catalogue import ENGLISH, catalogue_of
from .presets import in_preset

# Each phrase is whole, with its article or possessive, since those follow the rank's gender.
CARDS: dict[str, dict[str, Any]] = json.loads(Path(__file__).with_name("cards.json").read_bytes())
RankForm = Literal["name", "plural", "the", "your", "your_plural"]
GUEST_MARK = "(guest)"
# Spanish has "e" for "y" before this sound. CLDR's data leaves that rule to the program.
_SOUND_OF_I = re.compile(r"i|hi(?![ae])")


def without_accents(text: str) -> str:
    bare = (each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
    return "".join(bare).replace("œ", "oe").replace("æ", "ae")


class Words(NamedTuple):
    language: str = ENGLISH
    preset: str = "swipe"

    def gettext(self, text: str, /, **args: object) -> str:
        return self.find(None, text) % args

    def pgettext(self, context: str, text: str, /, **args: object) -> str:
        return self.find(context, text) % args

    def ngettext(self, one: str, many: str, count: int, /, **args: object) -> str:
        return self.find(None, one, many, count) % {"count": count, **args}

    def find(self, context: str | None, one: str, many: str = "", count: int | None = None) -> str:
        """The preset's sentence, translated, with its placeholders still to fill."""
        one = in_preset(self.preset, context, one)
        english = one if count in (None, 1) else in_preset(self.preset, context, many)
        return catalogue_of(self.language).find(context, one, count) or english

    def game(self) -> str:
        return self.pgettext("game", "Swipe")

    @property
    def locale(self) -> str:
        """The locale for Babel. English is British, whose lists have no comma before "and"."""
        return {ENGLISH: "en-GB", pseudo.LANGUAGE: pseudo.LOCALE}.get(self.language, self.language).replace(
            "-", "_"
        )

    def listed(self, items: Sequence[str], shown: Callable[[str], str] = str) -> str:
        """Joins items as in "Ann, Bob and Cy", writing each as `shown` does."""
        pattern = format_list(["{}"] * len(items), locale=self.locale)
        if self.language == "es" and items and _SOUND_OF_I.match(without_accents(items[-1]).lower()):
            pattern = pattern.replace(" y ", " e ")
        return pattern.format(*map(shown, items))

    def name(self, name: str) -> str:
        """A player's name, with any "(guest)" after it translated."""
        return name.replace(GUEST_MARK, self.gettext("(guest)"))

    def sort_key(self, name: str) -> tuple[list[int], str]:
        """Sorts names ignoring accents, except on letters that the language's alphabet has in their own
        right.
        """
        # Translators: The letters in the order that names are sorted in.
        alphabet = self.pgettext("alphabet", "abcdefghijklmnopqrstuvwxyz")
        folded = unicodedata.normalize("NFC", name.casefold())
        letters = "".join(each if each in alphabet else without_accents(each) for each in folded)
        return [
            ord("a") + alphabet.index(c) if c in alphabet else ord(c) * (2 if c > "z" else 1) for c in letters
        ], name

    def capitalised(self, phrase: str) -> str:
        return phrase[:1].upper() + phrase[1:]

    def number(self, count: int) -> str:
        """Two to ten in words, and the rest in digits."""
        word = CARDS["numbers"].get(str(count))
        return self.find("number", word) if word else str(count)

    def rank(self, rank: str, form: RankForm = "name") -> str:
        """A rank's name in one of its forms: "King", "Kings", "the King", "your King" or "your Kings"."""
        return self.find("card", CARDS["ranks"][rank][form])

    def some(self, rank: str, count: int) -> str:
        """A number of cards, as in "a King" or "two Nines"."""
        phrases = CARDS["ranks"][rank]
        return self.find("card", phrases["one"], phrases["some"], count) % {"number": self.number(count)}
