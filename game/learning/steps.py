"""The lesson as data: each step's position, what it asks for and what it says. `lesson.py` judges them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.cards import WILD, Card, in_order
from game.engine.moves import Flipped, MoveEvent, PickedUp, Played, Swiped, WentOut
from game.engine.options import SLOTS, Options
from game.engine.round import NO_CARDS, Holding, Round, Slots
from game.engine.scoring import points
from wording import Words

Goal = Callable[[list[MoveEvent]], bool]


class Step(NamedTuple):
    say: str
    position: Round | None = None
    """With None, the step carries on from the position that the step before left."""
    goal: Goal | None = None
    """Whether a move did what was asked. A step with no goal is only text to read."""
    nudge: str = ""
    """Shown after a legal move that picks nothing up but is not what was asked."""


class Chapter(NamedTuple):
    title: str
    steps: list[Step]


def chapters(options: Options, w: Words) -> Iterator[Chapter]:
    """A chapter that these rules have no use for is left out."""
    for write in (_aim, _fitting, _several, _picking_up, _swipe_card, _four, _turning, _going_out):
        if chapter := write(options, w):
            yield chapter


def _aim(options: Options, w: Words) -> Chapter:
    up = "6D QH 3C 9S" if options.layout == "covered" else ""
    start = _position(
        options, "2S 4C 4H 7D JH KS", up=up, down="5S 6C JC 2D" if options.layout != "none" else ""
    )
    say = w.gettext("Be the first to get rid of all your cards.")
    return Chapter(w.gettext("The aim"), [Step(say, start)])


def _fitting(options: Options, w: Words) -> Chapter:
    ask = Step(
        w.gettext("A card fits if it is equal to the top card, or lower. Tap one that fits."),
        _position(options, "4C 7D JH KS", pile="QD 7S"),
        lambda events: _did(events, Played) and not _did(events, PickedUp),
        w.gettext("Tap the Four or the Seven."),
    )
    done = Step(w.gettext("It fits! Aces are the lowest, and Kings the highest."))
    return Chapter(w.gettext("Equal or lower"), [ask, done])


def _several(options: Options, w: Words) -> Chapter:
    ask = Step(
        w.gettext("Cards of one rank can go together. Play all three Fives."),
        _position(options, "2S 5C 5D 5H QS", pile="JD 9S"),
        lambda events: any(isinstance(event, Played) and len(event.cards) == 3 for event in events),
        w.gettext("That is allowed, but you can get rid of more. Tap all three Fives."),
    )
    return Chapter(w.gettext("Several at once"), [ask, Step(w.gettext("Three cards gone in one turn!"))])


def _picking_up(options: Options, w: Words) -> Chapter:
    if options.too_high == "starts_pile":
        say = w.gettext("Nothing fits on the Three, so play a higher card and pick up the pile.")
        done = w.gettext("The pile is now in your hand, and your card starts a new one.")
    else:
        say = w.gettext("Nothing fits on the Three, so press the button to pick up the pile.")
        done = (
            w.gettext("The pile is now in your hand, and you may lead anything.")
            if options.too_high == "pick_up_and_lead"
            else w.gettext("The pile is now in your hand, and the next player leads.")
        )
    ask = Step(say, _position(options, "8C KH", pile="9D 6S 3H"), lambda events: _did(events, PickedUp))
    return Chapter(w.gettext("Picking up"), [ask, Step(done)])


def _swipe_card(options: Options, w: Words) -> Chapter | None:
    cards = _swipe_cards(options)
    if not cards:
        return None
    first, *others = (w.capitalised(w.some(card[0], 1)) for card in cards)
    ask = Step(
        w.gettext("%(A_card)s is a swipe card, and goes on anything. Play yours.", A_card=first),
        _position(options, f"8C QH {cards[0]}", pile="KD 9H 5S 2D"),
        lambda events: _did(events, Swiped),
    )
    done = Step(w.gettext("Swipe! The whole pile is gone, and you go again."))
    also = [
        Step(
            w.gettext("%(A_card)s does just the same.", A_card=other),
            _position(options, f"8C QH {card}"),
        )
        for other, card in zip(others, cards[1:], strict=True)
    ]
    return Chapter(w.gettext("A swipe card"), [ask, done, *also])


def _four(options: Options, w: Words) -> Chapter:
    ask = Step(
        w.gettext("Four of a kind on the pile make a swipe. Add your two Sixes."),
        _position(options, "2C 6C 6D KH", pile="JS 6H 6S"),
        lambda events: _did(events, Swiped),
        w.gettext("Two Sixes are on the pile, so it takes both of yours to make four."),
    )
    done = Step(w.gettext("Swipe! Whoever makes the four clears the pile, and goes again."))
    return Chapter(w.gettext("Four of a kind"), [ask, done])


def _turning(options: Options, w: Words) -> Chapter | None:
    if options.layout == "none":
        return None
    uncover = [
        Step(
            w.gettext("Your face-up cards play like those in your hand. Play the Jack."),
            _position(options, "3C KH", pile="QS", up="KD JC KS", down="9D 4D 2H"),
            lambda events: any(isinstance(event, Played) and event.cards == ("JC",) for event in events),
            w.gettext("That is allowed, but the Jack in front of you is covering a card. Tap the Jack."),
        )
    ]
    up = "KD - KS" if options.layout == "covered" else ""
    turn = Step(
        w.gettext("Nobody knows what a face-down card is. Take a chance, and turn one over."),
        _position(options, "3C KH", pile="QS JC 8H", up=up, down="9D 4D 2H" if up else "- 4D"),
        lambda events: _did(events, Flipped),
        w.gettext("That is allowed, but try the glowing face-down card."),
    )
    play = Step(w.gettext("A Four: it fits! Press the yellow button to play it."), goal=bool)
    done = Step(w.gettext("Had it been too high, you would have picked up the pile."))
    return Chapter(w.gettext("Turning a card over"), [*(uncover if up else []), turn, play, done])


def _going_out(options: Options, w: Words) -> Chapter:
    dearest = _swipe_cards(options)[:1]
    left = ["4S", "KC", *dearest]
    ask = Step(
        w.gettext("These are your last cards. Play them both, and go out!"),
        _position(options, "3D 3S", pile="9C 5H", rival=Holding(in_order(left))),
        lambda events: _did(events, WentOut),
        w.gettext("That would leave you one card. Tap both Threes."),
    )
    cost = w.gettext(
        "You score 0. The others add up what they have left: here, %(points)s points.",
        points=points(options, left),
    )
    warnings = [
        w.gettext(
            "%(A_card)s left over costs %(points)s points, so do not keep one too long.",
            A_card=w.capitalised(w.some(card[0], 1)),
            points=options.penalty(card),
        )
        for card in dearest
    ]
    end = w.gettext("Points are bad: after the last round, the lowest total wins.")
    return Chapter(w.gettext("Going out"), [ask, *map(Step, [cost, *warnings, end])])


def _swipe_cards(options: Options) -> list[Card]:
    return [*(["TD"] if options.tens_swipe else []), *([WILD] if options.wilds else [])]


def _did(events: list[MoveEvent], kind: type) -> bool:
    return any(isinstance(event, kind) for event in events)


def _position(
    options: Options, hand: str, *, pile: str = "", up: str = "", down: str = "", rival: Holding | None = None
) -> Round:
    """Seat 0 is the learner. Cards are separated by spaces, and a dash is an empty slot."""
    rival = rival or Holding(
        in_order(["AH", "3D", "7H", "8D", "9H", "QC"]),
        _slots("JD 2H 8S AC") if options.layout == "covered" else NO_CARDS,
        _slots("AS 7C 8H QH") if options.layout != "none" else NO_CARDS,
    )
    own = Holding(in_order(hand.split()), _slots(up), _slots(down))
    return Round((own, rival), turn=0, pile=tuple(pile.split()))


def _slots(cards: str) -> Slots:
    return tuple(None if card == "-" else card for card in [*cards.split(), *"-" * SLOTS][:SLOTS])
