"""A hint's reason: what decided between Expert's move and another, put as a fact about the position."""

from collections.abc import Callable

from msgspec import Struct

from game.engine.cards import HEIGHT, Rank
from game.engine.moves import Flip, Move, PickUp, Play
from game.engine.options import RUN_THAT_SWIPES
from game.engine.pile import fits, run_of
from game.engine.view import SeatView
from wording import Why

from .candidates import rank_and_count
from .concerns import Concern, deciding
from .counting import Count
from .expert import Expert, is_certain_win
from .prospects import Prospect, prospects

NEARLY_OUT = 4
PROBABLY = 0.6


class Choice(Struct, frozen=True):
    """A play, and the move that it is preferred to."""

    view: SeatView
    count: Count
    play: Play
    rank: Rank
    played: int
    after: Prospect
    other: Move
    other_rank: Rank | None
    other_played: int
    other_after: Prospect | None
    """None if the other move turns a card, since its outcome is then unknown."""

    def why(self, code: str, **args: object) -> Why:
        """A reason that names the cards played."""
        return Why(code, {"rank": self.rank, "count": self.played, **args})


def reason_for(expert: Expert, move: Move, other: Move | None) -> Why:
    """Why `move` and not `other`, which is None when there is no choice."""
    view, count = expert.view, expert.count
    if isinstance(move, PickUp):
        return _for_pick_up(view, count, other)
    if isinstance(move, Flip):
        return _for_flip(expert, move, other)
    rank, played = rank_and_count(view, move)
    [(_, after)] = prospects(view, count, move)
    if not after.face_down and not any(after.held.values()):
        return Why("go_out", {"count": played})
    if is_certain_win(view, count, move):
        return Why("swipe_to_go_out")
    if other is None:
        return _for_forced_play(view, rank)
    choice = _choice(view, count, move, other)
    if view.flipped and not view.options.swipes(rank):
        return _going_again(choice) or _for_matches(choice)
    # The first concern that can be put as a plain fact about the position gives the reason.
    reasons = (REASON_FOR_CONCERN[concern](choice) for concern in deciding(expert, move, other))
    return next(filter(None, reasons), choice.why("on_balance"))


def _choice(view: SeatView, count: Count, play: Play, other: Move) -> Choice:
    other_rank, other_played = rank_and_count(view, other) if isinstance(other, Play) else (None, 0)
    other_after = None if isinstance(other, Flip) else prospects(view, count, other)[0][1]
    [(_, after)] = prospects(view, count, play)
    return Choice(
        view, count, play, *rank_and_count(view, play), after, other, other_rank, other_played, other_after
    )


def _for_pick_up(view: SeatView, count: Count, other: Move | None) -> Why:
    if other is not None:
        return Why("pick_up_and_keep_face_down", {"fits": count.chance_of_fitting(view.pile)})
    return Why("pick_up_and_lead" if view.options.too_high == "pick_up_and_lead" else "pick_up")


def _for_forced_play(view: SeatView, rank: Rank) -> Why:
    if not view.flipped:
        return Why("only_move", {"rank": rank})
    if view.options.swipes(rank):
        return Why("swipe_card_turned")
    if not fits(view.options, view.pile, rank):
        return Why("take_with_turned", {"rank": rank, "pile": len(view.pile)})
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
    if is_certain_win(view, count, flip):
        return Why("flip_to_go_out", {"fits": chance})
    if other is None:
        return Why("flip_is_all_that_is_left", {"fits": chance})
    other_rank = rank_and_count(view, other)[0] if isinstance(other, Play) else None
    for concern in deciding(expert, flip, other):
        if (
            concern == "picking_up"
            and chance
            and not (other_rank and fits(view.options, view.pile, other_rank))
        ):
            return Why("flip_may_spare_pile", {"fits": chance})
        if concern == "swipe_cards" and other_rank and view.options.swipes(other_rank):
            return Why("flip_saves_swipe_card", {"fits": chance})
        if concern == "table_cards":
            break
    if not view.pile:
        return Why("flip_on_empty_pile", {"fits": chance})
    return Why("flip_some_time", {"fits": chance})


def _picking_up(c: Choice) -> Why | None:
    pile = len(c.view.pile)
    if c.after.held_without_pile is not None:
        kept = c.after.held_without_pile
        if any(kept.get(card[0]) for card in c.view.pile):
            return c.why("take_for_matches", pile=pile)
        return c.why("take_for_the_cards", pile=pile)
    if c.other_after is None:
        chance = c.count.chance_of_fitting(c.view.pile)
        return c.why("avoid_gamble", fits=chance) if chance < 1 else None
    return c.why("avoid_pick_up", pile=pile) if c.other_after.held_without_pile is not None else None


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
        return c.why("flip_after_swipe") if holds_one else None
    code = "swipe_card_at_risk" if _fewest_rival_cards(c.view) <= NEARLY_OUT else "swipe_card_costs"
    return c.why(code, points=c.played * c.view.options.penalty(c.rank))


def _going_again(c: Choice) -> Why | None:
    if not c.after.goes_again:
        return None
    if c.after.held_without_pile is not None:
        return Why("take_and_swipe", {"rank": c.rank, "pile": len(c.view.pile)})
    if not c.view.options.swipes(c.rank):
        return Why("run_swipes", {"rank": c.rank, "run": run_of(c.view.pile, c.rank) + c.played})
    return Why("swipe_card_then_flip" if c.after.can_flip else "swipe_card_then_lead")


def _table_cards(c: Choice) -> Why | None:
    uncovered = len(c.play.table)
    if uncovered <= (len(c.other.table) if isinstance(c.other, Play) else 0):
        return None
    return c.why("uncover", uncovered=uncovered)


def _turns(c: Choice) -> Why | None:
    own = c.after.held_without_pile or c.after.held
    if own[c.rank] or c.view.options.swipes(c.rank):
        return None
    return _taking(c) or c.why("clear_rank")


def _high_cards(c: Choice) -> Why | None:
    swipes = c.view.options.swipes
    rival = c.other_rank if c.other_rank and not swipes(c.other_rank) else None
    if swipes(c.rank) or (rival and HEIGHT[rival] > HEIGHT[c.rank]):
        return None
    if keeping := _keeping_some(c, "keep_to_follow"):
        return keeping
    if rival and rival != c.rank:
        return _taking(c) or c.why("shed_higher", lower=rival)
    return _taking(c) or (c.why("shed_while_it_fits") if c.rank != "A" else None)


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
    return _taking(c) or c.why("shed_points", points=points)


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
    if not other_top or HEIGHT[top] < HEIGHT[other_top]:
        return c.why("low_card") if top != "K" else None
    return None


def _next_turn(c: Choice) -> Why | None:
    swipes = c.view.options.swipes
    kept = [rank for rank, cards in c.after.held.items() if cards and not swipes(rank)]
    if c.after.top is None:
        return None
    has_lower = any(HEIGHT[rank] < HEIGHT[c.after.top] for rank in kept)
    return _keeping_some(c, "keep_to_follow") or (c.why("keep_lower_cards") if has_lower else None)


def _keeping_some(c: Choice, code: str = "keep_some") -> Why | None:
    if c.other_rank != c.rank or c.played >= c.other_played:
        return None
    return c.why(code, kept=c.count.held[c.rank] - c.played)


def _taking(c: Choice) -> Why | None:
    """The reason to give in place of shedding cards when the play also picks up the pile."""
    if c.after.held_without_pile is None:
        return None
    return c.why("take_to_shed", pile=len(c.view.pile))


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
