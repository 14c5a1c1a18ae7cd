"""Finds the moves where Expert would most clearly have played otherwise, seeing only what the player saw."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from game.engine.moves import Move
from game.engine.view import SeatView
from game.robots.expert import Expert
from game.robots.reasons import reason_for
from wording import Why

MOST_MARKS = 3
# Expert's move must score this much more than the one played, or the difference is not worth showing.
CLEAR_LEAD = 20
# This limit keeps a very long round from holding a thread for long.
MOST_JUDGED = 300


class Disagreement(NamedTuple):
    lead: float
    """How far Expert's move scored above the one played."""
    view: SeatView
    played: Move
    better: Move


class Mark(NamedTuple):
    view: SeatView
    played: Move
    better: Move
    why: Why


def disagreements(moves: Sequence[tuple[SeatView, Move]]) -> list[Disagreement]:
    """Each move that Expert would not have made, the clearest first."""
    found = []
    for view, played in moves[-MOST_JUDGED:]:
        expert = Expert(view)
        better = expert.best_two()[0]
        best, own = expert.worth(better), expert.worth(played)
        if not own.wins and best > own:
            found.append(Disagreement(inf if best.wins else best.score - own.score, view, played, better))
    return sorted(found, key=lambda disagreement: disagreement.lead, reverse=True)


def clearest(found: Sequence[Disagreement]) -> list[Disagreement]:
    return [disagreement for disagreement in found[:MOST_MARKS] if disagreement.lead >= CLEAR_LEAD]


def marks(moves: Sequence[tuple[SeatView, Move]]) -> list[Mark]:
    """In the order of the round. A reason says why Expert's move beats the one played."""
    return [
        Mark(view, played, better, reason_for(Expert(view), better, played))
        for _, view, played, better in sorted(clearest(disagreements(moves)), key=lambda d: d.view.moves_made)
    ]
