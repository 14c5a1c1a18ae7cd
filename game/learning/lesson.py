"""Works out the result of every legal move in the lesson, so that its page needs no rules or requests."""

from collections.abc import Iterator
from itertools import combinations, count

from msgspec import Struct
from msgspec.structs import replace

from game.engine.moves import Flip, Move, MoveEvent, PickedUp, PickUp, Play, Played
from game.engine.options import Options
from game.engine.round import Round
from game.engine.scoring import points
from game.engine.turn import apply
from game.engine.view import SeatView, legal_moves, seat_view
from wording import Words

from .staging import Actor, Stage, View
from .steps import Step, chapters

LEARNER = 0
TEACHER = "Robby"


class Try(Struct):
    """A legal move in a step. A right one has the view that it leads to, and a wrong one has `why_not`."""

    move: Move
    view: View | None = None
    why_not: str = ""


class JudgedStep(Struct):
    chapter: int
    title: str
    say: str
    view: View | None
    """None leaves the table as the step before left it."""
    tries: list[Try]


def lesson(rules: Options, learner: Actor, words: Words) -> list[JudgedStep]:
    options = replace(rules, players=2, decks=rules.decks_in_use)
    stage, moves = Stage(options, LEARNER, words), count(1)
    cast = [learner, Actor(TEACHER, is_robot=True)]

    def view(round: Round, move: int, events: list[MoveEvent]) -> View:
        if round.out is None:
            return stage.view(round, cast, move, events)
        sheet = (tuple(points(options, holding.cards) for holding in round.holdings),)
        return stage.view(round, cast, move, events, sheet, "round_over")

    judged, round = [], Round((), turn=None)
    for number, chapter in enumerate(chapters(options, words)):
        for step in chapter.steps:
            round = before = step.position or round
            shown = view(before, next(moves), []) if step.position else None
            tries, after_move = [], next(moves)
            for move in every_legal_move(seat_view(options, before, LEARNER)) if step.goal else ():
                after, events = apply(options, before, LEARNER, move)
                if step.goal and step.goal(events):
                    round = after
                    tries.append(Try(move, view(after, after_move, events)))
                else:
                    tries.append(Try(move, why_not=_why_not(words, step, before, events)))
            judged.append(JudgedStep(number, chapter.title, step.say, shown, tries))
    return judged


def every_legal_move(view: SeatView) -> Iterator[Move]:
    """Includes every choice among cards of one rank, since the learner may pick any of them."""
    legal = legal_moves(view)
    for play in legal.plays:
        hand = [card for card in view.hand if card[0] == play.rank]
        slots = [slot for slot, card in enumerate(view.own.up) if card and card[0] == play.rank]
        for size in range(play.least, play.most + 1):
            for from_hand in range(size + 1):
                for cards in combinations(hand, from_hand):
                    yield from (Play(cards, table) for table in combinations(slots, size - from_hand))
    yield from map(Flip, legal.flips)
    if legal.pick_up:
        yield PickUp()


def _why_not(words: Words, step: Step, before: Round, events: list[MoveEvent]) -> str:
    match events:
        case [Played(cards=cards), PickedUp(), *_]:
            return words.gettext(
                "%(A_card)s is higher than %(the_top)s, so you would pick up the pile. Try another card.",
                A_card=words.capitalised(words.some(cards[0][0], 1)),
                the_top=words.rank(before.pile[-1][0], "the"),
            )
    return step.nudge
