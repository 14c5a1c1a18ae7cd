"""Robots and hints. Each chooses from what one seat can see, and the same view gives the same move."""

from collections.abc import Callable
from typing import Literal

from game.engine.moves import Move
from game.engine.view import SeatView
from wording import Why

from . import easy, expert, standard
from .randomness import stalemate_breaker
from .reasons import reason_for

Level = Literal["easy", "standard", "expert"]

_LEVELS: dict[Level, Callable[[SeatView], Move]] = {
    "easy": easy.choose,
    "standard": standard.choose,
    "expert": expert.choose,
}


def choose(view: SeatView, level: Level) -> Move:
    return stalemate_breaker(view) or _LEVELS[level](view)


def advice(view: SeatView) -> tuple[Move, Why]:
    """Expert's move, and why it beat the next best. Unlike a robot's, it is never a random one."""
    judge = expert.Expert(view)
    best, next_best = judge.best_two()
    return best, reason_for(judge, best, next_best)
