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

    @property
    def wild_name(self) -> str:
        return "SWIPE card" if self.preset == "boxed" else "Joker"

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
_RANGES_IN_WORDS = {
    "players": "A table has 2 to 8 players.",
    "target": "The target is a whole number from 100 to 500.",
    "rounds": "A game has 1 to 20 rounds, or is played to a target.",
    "decks": f"A game uses 2 to {MOST_DECKS} decks, or by_table.",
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
            raise BadOptions(f"There is no option called {name[:40]!r}.")
        check_choice(name, value, CHOICES[name])
    options = structs.replace(options, **chosen)
    # A client may send back the options that it was told, this one included.
    if changes.get("hand_size", current.hand_size) not in (current.hand_size, options.hand_size):
        raise BadOptions("The hand size follows from the other options, and cannot be set.")
    _check_enough_cards(options)
    return options


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    # By type too, since True == 1 and 4.0 == 4.
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        listed = ", ".join(str(choice).lower() for choice in choices)
        raise BadOptions(_RANGES_IN_WORDS.get(name, f"The choices for {name} are: {listed}."))


def _check_enough_cards(options: Options) -> None:
    if options.cards_dealt <= options.cards_in_pack:
        return
    more = (
        structs.replace(options, decks=decks) for decks in range(options.decks_in_use + 1, MOST_DECKS + 1)
    )
    enough = next(o.decks for o in more if o.cards_dealt <= o.cards_in_pack)
    raise BadOptions(
        f"{options.players} players need {options.cards_dealt} cards, but {options.decks_in_use} decks "
        f"hold only {options.cards_in_pack}. Use {enough} decks, or fewer players."
    )
