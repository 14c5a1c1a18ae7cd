"""Replays a stored round, as data for the API and as views for Look back."""

from typing import Any, NamedTuple

import msgspec

from game.engine.errors import Refusal
from game.engine.moves import Flip, Move, MoveEvent, Play
from game.engine.round import Round
from game.engine.view import seat_view
from game.robots.candidates import rank_and_count
from game.table.play import finished as recorded
from wording import Words

from .marks import Mark, marks
from .staging import Actor, Stage
from .stored_rounds import Record


class Unplayable(Exception):
    """The engine does not accept the stored moves."""


class ReplayedMove(NamedTuple):
    before: Round
    seat: int
    move: Move
    events: list[MoveEvent]
    after: Round


def moves_of(record: Record) -> list[ReplayedMove]:
    stored = record.options, record.deal, record.lead, record.moves
    before, made = next(recorded.replay(*stored)), []
    try:
        for seat, move, events, after in recorded.each_move(*stored):
            made.append(ReplayedMove(before, seat, move, events, after))
            before = after
    except Refusal as refusal:
        raise Unplayable from refusal
    if not before.is_over:
        raise Unplayable
    return made


def as_data(record: Record) -> dict[str, Any]:
    made = moves_of(record)
    start = made[0].before
    return {
        "preset": record.options.preset,
        "options": record.options.reported() | {"hand_size": len(start.holdings[0].hand)},
        "names": [actor.name for actor in record.holders],
        "position": {
            "seats": [
                {"hand": h.hand, "table": [{"up": u, "down": d} for u, d in zip(h.up, h.down, strict=True)]}
                for h in start.holdings
            ],
            "pile": [],
            "cleared": 0,
            "turn": start.turn,
            "flipped": None,
            "out": None,
        },
        "moves": [
            msgspec.to_builtins(each.move) | {"seat": each.seat} | _mover(record, at, each.seat)
            for at, each in enumerate(made)
        ],
        "points": record.points,
    }


def _mover(record: Record, at: int, seat: int) -> dict[str, Any]:
    actor = record.mover(seat, at)
    if actor is None:
        return {"name": None, "by_robot": None}
    return {"name": actor.name, "by_robot": actor.is_robot or actor.is_covered}


def as_frames(record: Record, you: int, reader: Actor | None, words: Words) -> dict[str, Any]:
    """The data for Look back: a frame for the deal and for each move, with all cards shown, and the marks.

    `reader` is None for someone who did not play the round, and so has no moves to mark.
    """
    made = moves_of(record)
    stage = Stage(record.options, you, words, record.number, record.lead)

    def frame(at: int, round: Round, events: list[MoveEvent]) -> dict[str, Any]:
        sheet = (record.totals_before, *([record.points] if round.is_over else []))
        return {
            "view": stage.view(round, record.cast(max(0, at - 1)), at, events, sheet),
            "hands": [holding.hand for holding in round.holdings],
            "down": [holding.down for holding in round.holdings],
        }

    frames = [frame(0, made[0].before, [])]
    frames += [frame(at, each.after, each.events) for at, each in enumerate(made, start=1)]
    own = [
        (seat_view(record.options, each.before, you), each.move)
        for at, each in enumerate(made)
        if each.seat == you and record.cast(at)[you] == reader
    ]
    return {
        "frames": frames,
        "marks": [_worded(mark, words) for mark in marks(own)],
        "own_moves": len(own) if reader else None,
    }


def _worded(mark: Mark, words: Words) -> dict[str, Any]:
    def cards(play: Play) -> str:
        return words.some(*rank_and_count(mark.view, play))

    if isinstance(mark.played, Play):
        played = words.gettext("You played %(cards)s.", cards=cards(mark.played))
    elif isinstance(mark.played, Flip):
        played = words.gettext("You turned a card over.")
    else:
        played = words.gettext("You picked up the pile.")
    if isinstance(mark.better, Play):
        expert = words.gettext("Expert would play %(cards)s.", cards=cards(mark.better))
    elif isinstance(mark.better, Flip):
        expert = words.gettext("Expert would turn a card over.")
    else:
        expert = words.gettext("Expert would pick up the pile.")
    return {
        "at": mark.view.moves_made,
        "action": mark.better,
        "played": played,
        "expert": expert,
        "reason": mark.why.say(words),
        "why": mark.why,
    }
