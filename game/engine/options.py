"""The options of a game, their presets, and what follows from them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from msgspec import Struct, structs

from .cards import DECK, HEIGHT, WILD_RANK, WILDS_PER_DECK, Card, Rank
from .errors import BadOptions

Preset = Literal["swipe", "boxed", "swoop"]
Layout = Literal["covered", "face_down", "none"]
TooHigh = Literal["starts_pile", "pick_up_and_lead", "pick_up_and_pass"]

SLOTS = 4
RUN_THAT_SWIPES = 4
MOST_DECKS = 5
_TABLE_CARDS = {"covered": 2 * SLOTS, "face_down": SLOTS, "none": 0}


class Options(Struct, frozen=True):
    preset: Preset = "swipe"
    players: int = 4
    target: int = 500
    rounds: int | None = None
    decks: int | Literal["by_table"] | None = None
    """The host's choice. None follows the preset and the number of players."""
    wilds: bool = False
    layout: Layout = "covered"
    tens_swipe: bool = True
    ten_points: int = 50
    wild_points: int = 20
    four_limit: bool = True
    too_high: TooHigh = "starts_pile"
    flip_too_high: TooHigh = "starts_pile"

    @property
    def decks_in_use(self) -> int:
        if self.decks == "by_table":
            return 2 if self.players <= 4 else 3 if self.players <= 6 else 4
        if self.decks is None:
            return 2 if self.preset == "swipe" and self.players <= 6 else 3
        return self.decks

    @property
    def hand_size(self) -> int:
        crowded = (self.players, self.decks_in_use) == (6, 2)
        usual = 12 if self.preset == "boxed" else 9 if crowded else 11
        return usual + _TABLE_CARDS["covered"] - _TABLE_CARDS[self.layout]

    @property
    def cards_dealt(self) -> int:
        return self.players * (self.hand_size + _TABLE_CARDS[self.layout])

    @property
    def cards_in_pack(self) -> int:
        return self.decks_in_use * (len(DECK) + (WILDS_PER_DECK if self.wilds else 0))

    def swipes(self, rank: Rank) -> bool:
        return rank == WILD_RANK or (rank == "T" and self.tens_swipe)

    def penalty(self, card: Card) -> int:
        if card[0] == WILD_RANK:
            return self.wild_points
        if card[0] == "T" and self.tens_swipe:
            return self.ten_points
        return min(HEIGHT[card[0]] + 1, 10)

    def reported(self) -> dict[str, Any]:
        """Every option as the protocol reports it."""
        values = structs.asdict(self) | {"decks": self.decks_in_use, "hand_size": self.hand_size}
        del values["preset"]
        return values


PRESETS: dict[str, Options] = {
    "swipe": Options(),
    "boxed": Options(preset="boxed", wilds=True),
    "swoop": Options(
        preset="swoop",
        wilds=True,
        wild_points=50,
        too_high="pick_up_and_lead",
        flip_too_high="pick_up_and_lead",
    ),
}

CHOICES: dict[str, Sequence[object]] = {
    "players": range(2, 9),
    "target": range(100, 501),
    "rounds": (None, *range(1, 21)),
    "decks": (None, "by_table", *range(2, MOST_DECKS + 1)),
    "wilds": (True, False),
    "layout": get_args(Layout),
    "tens_swipe": (True, False),
    "ten_points": (50, 20),
    "wild_points": (50, 20),
    "four_limit": (True, False),
    "too_high": get_args(TooHigh),
    "flip_too_high": get_args(TooHigh),
}
_RANGE_CODES = {
    "players": "players_range",
    "target": "target_range",
    "rounds": "rounds_range",
    "decks": "decks_range",
}


def configure(current: Options, preset: str | None, changes: Mapping[str, Any]) -> Options:
    """`current` with a preset and then `changes` laid over it. Raises BadOptions."""
    options = current
    if preset is not None:
        check_choice("preset", preset, tuple(PRESETS))
        options = structs.replace(PRESETS[preset], players=current.players, target=current.target)
    chosen = {name: value for name, value in changes.items() if name != "hand_size"}
    for name, value in chosen.items():
        if name not in CHOICES:
            raise BadOptions("no_such_option", option=name[:40])
        check_choice(name, value, CHOICES[name])
    options = structs.replace(options, **chosen)
    # A client may send back the options that it was told, this one included.
    if changes.get("hand_size", current.hand_size) not in (current.hand_size, options.hand_size):
        raise BadOptions("hand_size_is_fixed")
    _check_enough_cards(options)
    return options


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    # Types are compared too, since True == 1 and 4.0 == 4.
    if any(type(value) is type(choice) and value == choice for choice in choices):
        return
    if name in _RANGE_CODES:
        numbers = [choice for choice in choices if isinstance(choice, int)]
        raise BadOptions(_RANGE_CODES[name], least=min(numbers), most=max(numbers))
    raise BadOptions("not_a_choice", option=name, choices=list(choices))


def _check_enough_cards(options: Options) -> None:
    if options.cards_dealt <= options.cards_in_pack:
        return
    more = (
        structs.replace(options, decks=decks) for decks in range(options.decks_in_use + 1, MOST_DECKS + 1)
    )
    enough = next(o.decks for o in more if o.cards_dealt <= o.cards_in_pack)
    raise BadOptions(
        "too_few_cards",
        players=options.players,
        needed=options.cards_dealt,
        decks=options.decks_in_use,
        held=options.cards_in_pack,
        enough=enough,
    )
