"""The options of a game: their presets, what follows from them, and how each house rule is put to players."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from wording import Words
from wording.sentences.marking import N_

from .cards import DECK, HEIGHT, WILD_RANK, WILDS_PER_DECK, Card, Rank
from .errors import BadOptions

Preset = Literal["swipe", "boxed", "swoop"]
Layout = Literal["covered", "face_down", "none"]
TooHigh = Literal["starts_pile", "pick_up_and_lead", "pick_up_and_pass"]

SLOTS = 4
RUN_THAT_SWIPES = 4
MOST_DECKS = 5
MOST_PLAYERS = 8
_TABLE_CARDS = {"covered": 2 * SLOTS, "face_down": SLOTS, "none": 0}


class Options(Struct, frozen=True):
    """A new option's default must keep today's behaviour, since stored tables and rounds lack the option."""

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

Text = str | Callable[[Words], str]


class Answer(NamedTuple):
    label: Text = ""
    """The text of this choice in the host's form."""
    sentence: Text = ""
    """The sentence that players read while this choice is in force."""


class HouseRule(NamedTuple):
    question: str
    answers: Mapping[object, Answer]
    """The keys are the option's values."""
    needs: str = ""
    """An option that must be on, or this rule is neither asked nor said."""
    is_always_said: bool = False
    """If false, the lobby lists this rule only when the host has changed it."""
    rules_section: Literal["deal", "turn", "swipe", "scoring"] | None = None
    """Where the Rules page prints the sentence of an answer other than the default.

    None if the page's own text already follows this option.
    """


def _costs(sentence: str) -> dict[object, Answer]:
    def answer(points: int) -> Answer:
        return Answer(
            lambda words: words.ngettext("%(count)s point", "%(count)s points", points),
            lambda words: words.gettext(sentence, points=points),
        )

    return {50: answer(50), 20: answer(20)}


# In the order in which the host is asked.
HOUSE_RULES: dict[str, HouseRule] = {
    "tens_swipe": HouseRule(
        N_("10s are swipes"),
        {True: Answer(), False: Answer(sentence=N_("Tens are ordinary cards, between Nines and Jacks."))},
        rules_section="swipe",
    ),
    "wilds": HouseRule(
        N_("Do you play with jokers?"),
        {True: Answer(N_("Yes, two a deck")), False: Answer(N_("No"), N_("There are no jokers."))},
    ),
    "layout": HouseRule(
        N_("What is dealt to the table in front of you?"),
        {
            "covered": Answer(N_("Four face down, each under a face-up card")),
            "face_down": Answer(N_("Only four face down"), N_("Your four table cards are all face down.")),
            "none": Answer(N_("Nothing: it all goes in the hand"), N_("All your cards are in your hand.")),
        },
    ),
    "too_high": HouseRule(
        N_("What about cards higher than the pile?"),
        {
            "starts_pile": Answer(
                N_("Play them whenever you like: you take the pile, and they start a new one"),
                N_("Play the same or lower. Play higher, and you take the pile."),
            ),
            "pick_up_and_lead": Answer(
                N_("They can’t be played. With nothing that fits, pick up, and lead anything"),
                N_("Play the same or lower. If nothing fits, pick up the pile and lead."),
            ),
            "pick_up_and_pass": Answer(
                N_("They can’t be played. With nothing that fits, pick up, and the next player leads"),
                N_("Play the same or lower. If nothing fits, pick up the pile, and the next player leads."),
            ),
        },
        is_always_said=True,
    ),
    "flip_too_high": HouseRule(
        N_("What if a face-down card turns out too high?"),
        {
            "starts_pile": Answer(
                N_("You take the pile, and the card starts a new one"),
                N_("Turn over a card that is too high, and you take the pile. The card starts a new one."),
            ),
            "pick_up_and_lead": Answer(
                N_("Pick it up with the pile, and lead anything"),
                N_("Turn over a card that is too high, and you pick it up with the pile and lead."),
            ),
            "pick_up_and_pass": Answer(
                N_("Pick it up with the pile, and the next player leads"),
                N_(
                    "Turn over a card that is too high, and you pick it up with the pile. "
                    "The next player leads."
                ),
            ),
        },
    ),
    "four_limit": HouseRule(
        N_("May more than four of a kind lie together?"),
        {
            True: Answer(N_("No, four at most")),
            False: Answer(N_("Yes"), N_("More than four of a kind may lie together.")),
        },
    ),
    "ten_points": HouseRule(
        N_("What does a leftover 10 cost?"),
        _costs(N_("A ten clears the pile, but costs %(points)s if you are left with it.")),
        needs="tens_swipe",
        is_always_said=True,
    ),
    "wild_points": HouseRule(
        N_("What does a leftover joker cost?"),
        _costs(N_("A joker clears the pile, but costs %(points)s if you are left with it.")),
        needs="wilds",
        is_always_said=True,
    ),
}

CHOICES: dict[str, Sequence[object]] = {
    "players": range(2, MOST_PLAYERS + 1),
    "target": range(100, 501),
    "rounds": (None, *range(1, 21)),
    "decks": (None, "by_table", *range(2, MOST_DECKS + 1)),
    **{name: tuple(HOUSE_RULES[name].answers) for name in Options.__struct_fields__ if name in HOUSE_RULES},
}
_RANGE_CODES = {
    "players": "players_range",
    "target": "target_range",
    "rounds": "rounds_range",
    "decks": "decks_range",
}


def configure(current: Options, preset: str | None, changes: Mapping[str, Any]) -> Options:
    """Returns `current` with the preset applied, and then `changes`. Raises BadOptions."""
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
    # `hand_size` cannot be set, but a client may send it back unchanged with the other options.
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
