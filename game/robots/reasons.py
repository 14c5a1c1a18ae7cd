"""A hint's reason: what decided between Expert's move and another, put as a fact about the position."""

from collections.abc import Callable, Iterable

from game.engine.cards import HEIGHT, Rank
from game.engine.moves import Flip, Move, PickUp, Play
from game.engine.options import RUN_THAT_SWIPES
from game.engine.pile import fits, run_of
from game.engine.view import SeatView
from wording import Why

from . import taking
from .candidates import rank_and_count
from .choice import Choice, choice_of
from .concerns import Concern, deciding
from .expert import Expert, is_certain_win
from .prospects import prospects

NEARLY_OUT = 4
PROBABLY = 0.6


def reason_for(expert: Expert, move: Move, other: Move | None) -> Why:
    """Why `move` and not `other`, which is None when there is no choice."""
    view, count = expert.view, expert.count
    if isinstance(move, PickUp):
        return taking.for_pick_up(expert, move, other)
    if isinstance(move, Flip):
        return _for_flip(expert, move, other)
    rank, played = rank_and_count(view, move)
    [(_, after)] = prospects(view, count, move)
    if after.held_without_pile is not None:
        return taking.for_high_play(expert, move, other)
    if not after.face_down and not any(after.held.values()):
        return Why("go_out", {"count": played})
    if is_certain_win(view, count, move):
        return Why("swipe_to_go_out")
    if other is None:
        return _for_forced_play(view, rank)
    choice = choice_of(view, count, move, other)
    if view.flipped and not view.options.swipes(rank):
        return _going_again(choice) or _for_matches(choice)
    # The first concern that can be put as a plain fact about the position gives the reason.
    reasons = (REASON_FOR_CONCERN[concern](choice) for concern in deciding(expert, move, other))
    return next(filter(None, reasons), choice.why("on_balance"))


def _for_forced_play(view: SeatView, rank: Rank) -> Why:
    if not view.flipped:
        return Why("only_move", {"rank": rank})
    if view.options.swipes(rank):
        return Why("swipe_card_turned")
    return Why("play_turned", {"rank": rank})


def _for_matches(c: Choice) -> Why:
    """With a card turned, all that is left to decide is how many matches go with it."""
    if keeping := _keeping_some(c):
        return keeping
    if c.played == 1:
        return Why("play_turned", {"rank": c.rank})
    return Why("play_turned_with_matches", {"rank": c.rank, "matches": c.played - 1})


def _for_flip(expert: Expert, flip: Flip, other: Move | None) -> Why:
    view, count = expert.view, expert.count
    chance = count.chance_of_fitting(view.pile)
    if not chance:
        return Why("flip_and_take", {"fits": chance, "pile": len(view.pile)})
    if is_certain_win(view, count, flip):
        return Why("flip_to_go_out", {"fits": chance})
    if other is None:
        return Why("flip_is_all_that_is_left", {"fits": chance})
    other_rank = rank_and_count(view, other)[0] if isinstance(other, Play) else None
    for concern in deciding(expert, flip, other):
        if concern == "picking_up" and not _fitting(view, count.held):
            return Why("flip_may_spare_pile", {"fits": chance})
        if concern == "swipe_cards" and other_rank and view.options.swipes(other_rank):
            return Why("flip_saves_swipe_card", {"fits": chance})
        if concern == "table_cards":
            break
    if not view.pile:
        return Why("flip_on_empty_pile", {"fits": chance})
    return Why("flip_some_time", {"fits": chance})


def _picking_up(c: Choice) -> Why | None:
    if c.other_after is None:
        chance = c.count.chance_of_fitting(c.view.pile)
        return c.why("avoid_gamble", fits=chance) if chance < 1 else None
    if not c.other_takes:
        return None
    swipes, pile = c.view.options.swipes, len(c.view.pile)
    if all(map(swipes, _fitting(c.view, c.count.held))):
        return c.why("avoid_pick_up", pile=pile)
    # No pick-up is coming while a plain card fits, so this names the card that would bring one.
    return c.why("other_is_too_high", higher=c.other_rank) if c.other_rank and not swipes(c.rank) else None


def _swipe_cards(c: Choice) -> Why | None:
    swipes = c.view.options.swipes
    spent = c.played if swipes(c.rank) else 0
    other_spent = c.other_played if c.other_rank and swipes(c.other_rank) else 0
    if spent == 1 and other_spent > 1:
        return Why("one_swipe_card")
    if spent < other_spent:
        return _keeping_some(c) or c.why("save_swipe_card")
    if not spent:
        if c.other_after:
            # Four of a kind in hand can swipe, just as a swipe card can.
            return _sets(c) if c.other_after.goes_again else None
        holds_one = any(cards and swipes(rank) for rank, cards in c.after.held.items())
        is_gamble = c.count.chance_of_fitting(c.view.pile) < 1
        return c.why("flip_after_swipe") if holds_one and is_gamble else None
    code = "swipe_card_at_risk" if _fewest_rival_cards(c.view) <= NEARLY_OUT else "swipe_card_costs"
    return c.why(code, points=c.played * c.view.options.penalty(c.rank))


def _going_again(c: Choice) -> Why | None:
    if not c.after.goes_again:
        return None
    if not c.view.options.swipes(c.rank):
        return Why("run_swipes", {"rank": c.rank, "run": run_of(c.view.pile, c.rank) + c.played})
    if not c.view.pile:
        return c.why("swipe_card_is_free")
    return Why("swipe_card_then_flip" if c.after.can_flip else "swipe_card_then_lead")


def _table_cards(c: Choice) -> Why | None:
    return c.why("uncover", uncovered=len(c.play.table)) if c.uncovers_more else None


def _turns(c: Choice) -> Why | None:
    if c.rank in c.kept or c.view.options.swipes(c.rank):
        return None
    return c.why("clear_rank")


def _high_cards(c: Choice) -> Why | None:
    swipes = c.view.options.swipes
    rival = c.other_rank if c.other_rank and not swipes(c.other_rank) else None
    if swipes(c.rank) or (rival and HEIGHT[rival] > HEIGHT[c.rank]):
        return None
    if keeping := _keeping_some(c):
        return keeping
    if rival and rival != c.rank:
        return c.why("shed_higher", lower=rival)
    return c.why("shed_while_it_fits") if c.rank != "A" else None


def _points(c: Choice) -> Why | None:
    penalty = c.view.options.penalty
    points = c.played * penalty(c.rank)
    if c.view.options.swipes(c.rank):
        return None
    if (
        c.other_rank
        and not c.view.options.swipes(c.other_rank)
        and points <= c.other_played * penalty(c.other_rank)
    ):
        return None
    return c.why("shed_points", points=points)


def _sets(c: Choice) -> Why | None:
    kept = c.other_rank
    if kept is None or c.view.options.swipes(kept):
        return None
    held = c.count.held[kept]
    if kept == c.rank:
        return _keeping_some(c)
    if held >= RUN_THAT_SWIPES:
        return c.why("keep_four", kept=kept)
    if c.count.unseen[kept]:
        return c.why("keep_to_collect", kept=kept, held=held)
    return None


def _next_player(c: Choice) -> Why | None:
    top, other_top = c.after.top, c.other_after and c.other_after.top
    if top is None:
        return None
    if other_top and c.count.next_goes_out(top) < c.count.next_goes_out(other_top):
        return c.why("block")
    if c.count.next_is_stuck(top) >= PROBABLY:
        return c.why("hard_to_follow")
    if other_top:
        return c.why("lower_than_other", higher=other_top) if HEIGHT[top] < HEIGHT[other_top] else None
    return c.why("low_card") if HEIGHT[top] < HEIGHT[c.view.pile[-1][0] if c.view.pile else "K"] else None


def _next_turn(c: Choice) -> Why | None:
    if c.after.top is None:
        return None
    has_lower = any(HEIGHT[rank] < HEIGHT[c.after.top] for rank in c.kept)
    return _keeping_some(c) or (c.why("keep_lower_cards") if has_lower else None)


def _keeping_some(c: Choice) -> Why | None:
    if c.other_rank != c.rank or c.played >= c.other_played:
        return None
    left = [rank for rank, cards in c.after.held.items() if cards]
    is_all_that_fits = c.after.top and all(
        rank == c.rank or not fits(c.view.options, (c.after.top,), rank) for rank in left
    )
    return c.why("keep_to_follow" if is_all_that_fits else "keep_some", kept=c.after.held[c.rank])


def _fitting(view: SeatView, ranks: Iterable[Rank]) -> list[Rank]:
    return [rank for rank in ranks if fits(view.options, view.pile, rank)]


def _fewest_rival_cards(view: SeatView) -> int:
    rivals = (holding for seat, holding in enumerate(view.holdings) if seat != view.seat)
    return min(rival.hand_count + sum(map(bool, rival.up + rival.down)) for rival in rivals)


REASON_FOR_CONCERN: dict[Concern, Callable[[Choice], Why | None]] = {
    "picking_up": _picking_up,
    "swipe_cards": _swipe_cards,
    "going_again": _going_again,
    "table_cards": _table_cards,
    "turns": _turns,
    "high_cards": _high_cards,
    "points": _points,
    "sets": _sets,
    "next_player": _next_player,
    "next_turn": _next_turn,
}
"""For each concern, a function that gives a reason for a play, or None if the position offers none."""
