"""The short rules, for whatever options the address gives."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from game.engine.cards import WILD
from game.engine.errors import BadOptions
from game.engine.options import Options, configure
from game.wording import Words

GAME_NAMES = {"swipe": "Swipe", "boxed": "Boxed Swipe", "swoop": "Swoop"}
_WORDS = {"true": True, "false": False, "null": None, "": None}
# A table reports the first two among its options, and mail and social apps add the rest to links.
_NOT_RULES = ("hand_size", "robot_", "utm_", "fbclid", "gclid")


class CardValue(NamedTuple):
    name: str
    cards: str
    cost: str


def rules(request: HttpRequest) -> HttpResponse:
    try:
        options = options_in(request.GET)
    except BadOptions as error:
        return bad_options(request, error)
    is_swoop = options.preset == "swoop"
    swipe_cards = ["ten"] * options.tens_swipe + [_wild_name(options)] * options.wilds
    context = describe(options) | {
        "swipe": "swoop" if is_swoop else "swipe",
        "hidden": "mystery" if is_swoop else "face-down",
        "swipe_cards": " or ".join(swipe_cards),
    }
    return render(request, "rules/rules.html", context)


def options_in(query: QueryDict) -> Options:
    """Raises BadOptions."""
    given = {name: _value(query.get(name, "")) for name in query if not name.startswith(_NOT_RULES)}
    return configure(Options(), str(given.pop("preset", None) or "swipe"), given)


def bad_options(request: HttpRequest, error: BadOptions) -> HttpResponse:
    return render(request, "rules/refused.html", {"reason": str(error)}, status=400)


def describe(options: Options) -> dict[str, object]:
    """What any page about these options shows."""
    return {
        "options": options,
        "game": GAME_NAMES[options.preset],
        "wild": "swipe" if options.preset == "boxed" else "joker",
        "wild_name": _wild_name(options),
        "values": card_values(options),
    }


def card_values(options: Options) -> list[CardValue]:
    def value(name: str, cards: str) -> CardValue:
        points = options.penalty(cards[:2])
        return CardValue(name, cards, f"{points} point{'' if points == 1 else 's'}")

    return [
        value("Ace", "AS"),
        CardValue("Two to Nine", "2H 9C", "their number"),
        value("Jack, Queen, King", "JD QS KH"),
        value("Ten", "TC"),
        *([value(Words(preset=options.preset).rank("X"), WILD)] if options.wilds else []),
    ]


def _value(text: str) -> object:
    word = text.strip().lower()
    with suppress(ValueError):
        return int(word)
    return _WORDS.get(word, word)


def _wild_name(options: Options) -> str:
    return "SWIPE card" if options.preset == "boxed" else "joker"
