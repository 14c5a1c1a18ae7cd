"""The short rules, for whatever options the address gives."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from game.codes import BadCode, normalise_code
from game.engine.cards import WILD
from game.engine.errors import BadOptions
from game.engine.options import Options, configure
from game.store import tables
from game.store.format import UnknownFormat
from game.translation import current_words, using_preset

_WORDS = {"true": True, "false": False, "null": None, "": None}
# A table reports the first two among its options, and mail and social apps add the rest to links.
_NOT_RULES = ("hand_size", "robot_", "utm_", "fbclid", "gclid")


class CardValue(NamedTuple):
    name: str
    cards: str
    cost: str


def options_in(query: QueryDict) -> Options:
    """The options that the address lists, or those of its `table`. Raises BadOptions."""
    if "table" in query:
        with suppress(BadCode, UnknownFormat):
            return tables.load(normalise_code(query.get("table", ""))).options
        return Options()
    given = {name: _value(query.get(name, "")) for name in query if not name.startswith(_NOT_RULES)}
    return configure(Options(), str(given.pop("preset", None) or "swipe"), given)


def with_options(view: Callable[[HttpRequest, Options], HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the view the options in the address, or answers why they cannot be played."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        try:
            options = options_in(request.GET)
        except BadOptions as error:
            reason = error.why.say(current_words())
            return render(request, "rules/refused.html", {"reason": reason}, status=400)
        return view(request, options)

    return checked


@with_options
def rules(request: HttpRequest, options: Options) -> HttpResponse:
    with using_preset(options.preset):
        return render(request, "rules/rules.html", describe(options))


def describe(options: Options) -> dict[str, object]:
    """What any page about these options shows."""
    return {
        "options": options,
        "game": current_words(options.preset).game(),
        "wild": "swipe" if options.preset == "boxed" else "joker",
        "values": card_values(options),
    }


def card_values(options: Options) -> list[CardValue]:
    words = current_words(options.preset)

    def value(name: str, cards: str) -> CardValue:
        cost = words.ngettext("%(count)s point", "%(count)s points", options.penalty(cards[:2]))
        return CardValue(words.capitalised(name), cards, cost)

    return [
        value(words.rank("A"), "AS"),
        CardValue(words.gettext("Two to Nine"), "2H 9C", words.gettext("their number")),
        value(words.gettext("Jack, Queen, King"), "JD QS KH"),
        value(words.rank("T"), "TC"),
        *([value(words.rank("X"), WILD)] if options.wilds else []),
    ]


def _value(text: str) -> object:
    word = text.strip().lower()
    with suppress(ValueError):
        return int(word)
    return _WORDS.get(word, word)
