"""The answer to a request for a hint."""

from game import robots
from game.engine.moves import Flip, Move, Tagged
from game.engine.view import SeatView
from wording import Why, Words


class HintGiven(Tagged, frozen=True, tag="hint", omit_defaults=True):
    move: int
    action: Move
    reason: str
    why: Why
    fits: float | None = None
    """For turning a card: the chance that it fits, over the cards that this seat has not seen."""


def hint_for(view: SeatView, move: int, language: str) -> HintGiven:
    """This is slow, so call it off the event loop."""
    action, why = robots.advice(view)
    fits = why.args["fits"] if isinstance(action, Flip) else None
    return HintGiven(move, action, why.say(Words(language, view.options.preset)), why, fits)
