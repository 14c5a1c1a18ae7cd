"""Robots and hints: a seat's view in, a move out. The same view always gives the same move."""

from typing import Literal

from game.engine.moves import Move
from game.engine.view import SeatView

from . import yardstick

Level = Literal["easy", "standard", "expert"]


def choose(view: SeatView, level: Level) -> Move:
    return yardstick.choose(view)


def hint(view: SeatView) -> tuple[Move, str]:
    return yardstick.choose(view), "This is a plain, safe move."
