"""Easy plays like the yardstick, but now and then puts down any rank that fits."""

from game.engine.moves import Move
from game.engine.view import SeatView, legal_moves

from . import yardstick
from .candidates import face_up_first
from .randomness import seeded_by

CARELESSNESS = 0.5


def choose(view: SeatView) -> Move:
    random = seeded_by(view)
    if not view.flipped and random.random() < CARELESSNESS:
        plays = legal_moves(view).plays
        if fitting := [play for play in plays if not play.takes and not view.options.swipes(play.rank)]:
            play = random.choice(fitting)
            return face_up_first(view, play.rank, play.most)
    return yardstick.choose(view)
