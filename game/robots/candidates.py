"""The moves worth considering."""

from game.engine.cards import HEIGHT, Rank
from game.engine.moves import Flip, Move, PickUp, Play
from game.engine.view import SeatView, legal_moves


def candidates(view: SeatView) -> list[Move]:
    """Every legal move, without the choices that change nothing: which equal or face-down card to use."""
    legal = legal_moves(view)
    moves: list[Move] = [
        face_up_first(view, play.rank, count)
        for play in sorted(legal.plays, key=lambda play: HEIGHT[play.rank])
        for count in range(play.least, play.most + 1)
    ]
    if legal.pick_up:
        moves.append(PickUp())
    return [*moves, *map(Flip, legal.flips[:1])]


def face_up_first(view: SeatView, rank: Rank, count: int) -> Play:
    slots = [slot for slot, card in enumerate(view.own.up) if card and card[0] == rank][:count]
    hand = [card for card in view.hand if card[0] == rank][: count - len(slots)]
    return Play(tuple(hand), tuple(slots))


def rank_and_count(view: SeatView, play: Play) -> tuple[Rank, int]:
    """What a play puts down, a turned card included."""
    cards = [card for card in (view.flipped, *play.hand, *(view.own.up[slot] for slot in play.table)) if card]
    return cards[0][0], len(cards)
