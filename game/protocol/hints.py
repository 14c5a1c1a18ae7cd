"""The answer to a request for a hint."""

from game import robots
from game.engine.moves import Move, Tagged
from game.engine.view import SeatView
from game.wording import Why, Words


class HintGiven(Tagged, frozen=True, tag="hint"):
    move: int
    action: Move
    reason: str
    why: Why


def hint_for(view: SeatView, move: int, language: str) -> HintGiven:
    """It thinks, so keep it off the event loop."""
    action, why = robots.advice(view)
    return HintGiven(move, action, why.say(Words(language, view.options.preset)), why)
