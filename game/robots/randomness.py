"""Random choices that are seeded by the view, so that the same view still gives the same move."""

from random import Random

from game.engine.moves import Move
from game.engine.view import SeatView

from .candidates import candidates

LONG_ROUND_MOVES_PER_PLAYER = 50
RANDOM_MOVE_CHANCE = 0.2


def seeded_by(view: SeatView) -> Random:
    return Random(f"{view.moves_made} {view.hand} {view.pile}")


def stalemate_breaker(view: SeatView) -> Move | None:
    """Sometimes a random move, in a long round: fixed strategies can pass a pile round for ever."""
    if view.moves_made < LONG_ROUND_MOVES_PER_PLAYER * len(view.holdings):
        return None
    random = seeded_by(view)
    return random.choice(candidates(view)) if random.random() < RANDOM_MOVE_CHANCE else None
