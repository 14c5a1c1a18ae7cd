"""Standard plays like the yardstick, with a few good habits and no planning."""

from game.engine.moves import Flip, Move
from game.engine.view import SeatView, legal_moves

from . import yardstick
from .candidates import face_up_first
from .counting import held_ranks, rival_turns_left

# Once a rival is this many turns from going out, swipe cards cost too many points to keep.
ALARM_TURNS = 1
# It turns a card onto an empty pile only with a hand this small. A larger value makes it stronger.
SMALL_HAND = 6


def choose(view: SeatView) -> Move:
    if view.flipped:
        return yardstick.choose(view)
    swipes = view.options.swipes
    legal = legal_moves(view)
    if legal.flips and not view.pile and len(view.hand) <= SMALL_HAND:
        return Flip(legal.flips[0])
    on_last_rank = not any(view.own.down) and sum(not swipes(rank) for rank in held_ranks(view)) <= 1
    for play in legal.plays:
        if swipes(play.rank) and (on_last_rank or rival_turns_left(view) <= ALARM_TURNS):
            return face_up_first(view, play.rank, play.most)
    for play in legal.plays:
        if play.swipe_from and not play.takes and not swipes(play.rank):
            return face_up_first(view, play.rank, play.most)
    return yardstick.choose(view)
