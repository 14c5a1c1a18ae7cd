"""The yardstick is a simple, fixed way of playing that the robots are measured against."""

from game.engine.cards import HEIGHT
from game.engine.moves import Flip, Move, PickUp
from game.engine.view import SeatView, legal_moves

from .candidates import face_up_first


def choose(view: SeatView) -> Move:
    legal = legal_moves(view)
    swipes = view.options.swipes
    if view.flipped:
        [play] = legal.plays
        return face_up_first(view, play.rank, 0 if swipes(play.rank) else play.most)
    plays = sorted(legal.plays, key=lambda play: -HEIGHT[play.rank])
    for play in plays:
        if not play.takes and not swipes(play.rank):
            return face_up_first(view, play.rank, play.most)
    if swipe_ranks := [play.rank for play in plays if swipes(play.rank)]:
        face_up = [card[0] for card in view.own.up if card and swipes(card[0])]
        return face_up_first(view, (face_up or swipe_ranks)[0], 1)
    if legal.flips:
        return Flip(legal.flips[0])
    return PickUp() if legal.pick_up else face_up_first(view, plays[0].rank, plays[0].most)
