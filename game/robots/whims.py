"""Variety that depends on the view alone."""

from random import Random

from game.engine.moves import Move
from game.engine.view import SeatView

from .candidates import candidates

PATIENCE_PER_PLAYER = 50
WHIM_CHANCE = 0.2


def dice(view: SeatView) -> Random:
    return Random(f"{view.moves_made} {view.hand} {view.pile}")


def whim(view: SeatView) -> Move | None:
    """Now and then any move at all, once a round drags: fixed habits can pass a pile round for ever."""
    if view.moves_made < PATIENCE_PER_PLAYER * len(view.holdings):
        return None
    random = dice(view)
    return random.choice(candidates(view)) if random.random() < WHIM_CHANCE else None
