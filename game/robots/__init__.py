"""Robots and hints. Each chooses from what one seat can see, and the same view gives the same move."""

from collections.abc import Callable
from typing import Literal

from game.engine.moves import Move
from game.engine.view import SeatView

from . import easy, expert, standard
from .reasons import reason_for
from .whims import whim

Level = Literal["easy", "standard", "expert"]

_LEVELS: dict[Level, Callable[[SeatView], Move]] = {
    "easy": easy.choose,
    "standard": standard.choose,
    "expert": expert.choose,
}


def choose(view: SeatView, level: Level) -> Move:
    return whim(view) or _LEVELS[level](view)


def hint(view: SeatView) -> tuple[Move, str]:
    """Expert's move, and why, in one line."""
    move = choose(view, "expert")
    return move, reason_for(view, move)
