"""Chooses a hint's reason: one thing in the move's favour that is true of the position."""

from game.engine.cards import HEIGHT, Rank
from game.engine.moves import Flip, Move, Play
from game.engine.pile import fits
from game.engine.view import SeatView
from game.wording import Why

from .candidates import rank_and_count
from .counting import Count
from .expert import is_certain_win
from .prospects import prospects

NEARLY_OUT = 4
SMALL_PILE = 3
PROBABLY = 0.6
LOW = HEIGHT["4"]


def reason_for(view: SeatView, move: Move) -> Why:
    if isinstance(move, Play):
        return _for_play(view, Count(view), move)
    if isinstance(move, Flip):
        return _for_flip(view, Count(view), move)
    return Why("pick_up_and_lead" if view.options.too_high == "pick_up_and_lead" else "pick_up")


def _for_flip(view: SeatView, count: Count, flip: Flip) -> Why:
    if is_certain_win(view, count, flip):
        return Why("flip_to_go_out")
    if not view.pile:
        return Why("flip_on_empty_pile")
    if view.pile[-1][0] == "K":
        return Why("flip_on_king")
    if not count.held:
        return Why("flip_is_all_that_is_left")
    if not _fitting(view, count):
        return Why("flip_as_nothing_fits")
    if sum(count.chance(rank) for rank in count.unseen if fits(view.options, view.pile, rank)) >= PROBABLY:
        return Why("flip_likely_fits", {"top": view.pile[-1][0]})
    if len(view.pile) <= SMALL_PILE:
        return Why("flip_on_small_pile")
    return Why("flip_some_time")


def _for_play(view: SeatView, count: Count, play: Play) -> Why:
    rank, played = rank_and_count(view, play)
    [(_, after)] = prospects(view, count, play)
    if not after.face_down and not any(after.held.values()):
        return Why("go_out", {"count": played})
    if is_certain_win(view, count, play):
        return Why("swipe_to_go_out")
    if not fits(view.options, view.pile, rank):
        return _for_taking(view, count, rank, played, swipes=after.goes_again)
    if view.options.swipes(rank):
        return _for_swipe_card(view, count, rank, can_flip=after.can_flip)
    if after.goes_again:
        return Why("four_swipe", {"rank": rank})
    if view.flipped and played > 1:
        return Why("play_turned_with_matches", {"rank": rank, "matches": played - 1})
    if view.flipped:
        return Why("play_turned", {"rank": rank})
    if count.next_is_stuck(rank) >= PROBABLY:
        return Why("hard_to_follow", {"rank": rank})
    if any(view.own.down[slot] for slot in play.table):
        return Why("uncover", {"rank": rank, "count": played, "uncovered": len(play.table)})
    return _for_shedding(view, count, rank, played)


def _for_swipe_card(view: SeatView, count: Count, rank: Rank, *, can_flip: bool) -> Why:
    cost = view.options.penalty(rank)
    if view.flipped:
        return Why("swipe_card_turned")
    if _fewest_rival_cards(view) <= NEARLY_OUT:
        return Why("swipe_card_at_risk", {"points": cost})
    if all(map(view.options.swipes, _fitting(view, count))) and view.pile:
        return Why("swipe_card_alone_fits")
    if can_flip:
        return Why("swipe_card_then_flip")
    return Why("swipe_card_costs", {"points": cost})


def _for_taking(view: SeatView, count: Count, rank: Rank, played: int, *, swipes: bool) -> Why:
    pile = len(view.pile)
    if swipes:
        return Why("take_and_swipe", {"rank": rank, "pile": pile})
    if view.flipped:
        return Why("take_with_turned", {"rank": rank, "pile": pile})
    if not _fitting(view, count):
        return Why("take_as_nothing_fits", {"rank": rank, "count": played, "pile": pile})
    if any(count.held[card[0]] for card in view.pile):
        return Why("take_for_matches", {"rank": rank, "count": played, "pile": pile})
    return Why("take_to_shed", {"rank": rank, "count": played, "pile": pile})


def _for_shedding(view: SeatView, count: Count, rank: Rank, played: int) -> Why:
    fitting = _fitting(view, count)
    ordinary = [other for other in fitting if not view.options.swipes(other)]
    if played < count.held[rank]:
        return Why("keep_some", {"rank": rank, "count": played, "kept": count.held[rank] - played})
    if HEIGHT[rank] >= HEIGHT["T"]:
        return Why("shed_high", {"rank": rank, "count": played})
    if played > 1:
        return Why("shed_several", {"rank": rank, "count": played})
    if fitting == [rank]:
        return Why("only_one_fits", {"rank": rank})
    if ordinary == [rank]:
        return Why("save_swipe_card", {"rank": rank})
    if rank == max(ordinary, key=HEIGHT.__getitem__):
        return Why("save_lower_cards", {"rank": rank})
    if HEIGHT[rank] <= LOW:
        return Why("low_card")
    return Why("lone_card", {"rank": rank})


def _fitting(view: SeatView, count: Count) -> list[Rank]:
    return [rank for rank in count.held if fits(view.options, view.pile, rank)]


def _fewest_rival_cards(view: SeatView) -> int:
    rivals = (holding for seat, holding in enumerate(view.holdings) if seat != view.seat)
    return min(rival.hand_count + sum(map(bool, rival.up + rival.down)) for rival in rivals)
