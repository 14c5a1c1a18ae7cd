"""The reason for a move that picks up the pile. It says so, and why that is worth it."""

from collections.abc import Callable

from game.engine.cards import HEIGHT, Rank
from game.engine.moves import Move, Play
from game.engine.options import RUN_THAT_SWIPES
from game.engine.pile import fits
from game.engine.view import SeatView, legal_moves
from wording import Why

from .candidates import rank_and_count
from .choice import Choice, choice_of
from .concerns import Concern, deciding
from .counting import Count
from .expert import Expert
from .prospects import prospects

LOWEST_HIGH_CARD = "8"

Gain = tuple[str, dict[str, object]]
"""A reason's code, and its own arguments."""


def for_pick_up(expert: Expert, move: Move, other: Move | None) -> Why:
    """With Pick up, whose only rival is turning a card."""
    view, count = expert.view, expert.count
    if other and "picking_up" in deciding(expert, move, other)[:1]:
        matched = _best_match(view, [rank for rank, cards in count.held.items() if cards])
        if matched:
            return Why("pick_up_for_matches", {"kept": matched})
    if view.options.too_high == "pick_up_and_lead":
        return Why("pick_up_and_lead")
    if other and (chance := count.chance_of_fitting(view.pile)) < 1:
        return Why("pick_up_and_keep_face_down", {"fits": chance})
    return Why("pick_up")


def for_high_play(expert: Expert, play: Play, other: Move | None) -> Why:
    view, count = expert.view, expert.count
    rank, played = rank_and_count(view, play)
    [(_, after)] = prospects(view, count, play)
    pile = len(view.pile)
    if after.goes_again:
        return Why("take_and_swipe", {"rank": rank, "count": played, "pile": pile})
    if view.flipped:
        return Why("take_with_turned", {"rank": rank, "count": played, "pile": pile})
    args = {"rank": rank, "count": played, "pile": pile}
    forced = _must_take(view, count)
    if other:
        choice = choice_of(view, count, play, other)
        for concern in deciding(expert, play, other):
            if concern in GAIN_FOR_CONCERN and (gain := GAIN_FOR_CONCERN[concern](choice)):
                return Why(gain[0], {**args, **gain[1], "forced": forced})
    return Why("take_as_nothing_fits" if forced else "take_to_shed", args)


def _must_take(view: SeatView, count: Count) -> bool:
    return not legal_moves(view).flips and not any(fits(view.options, view.pile, r) for r in count.held)


def _best_match(view: SeatView, kept: list[Rank]) -> Rank | None:
    """The rank among `kept` of which the pile has most."""
    in_pile = [card[0] for card in view.pile]
    return max((rank for rank in kept if rank in in_pile), key=in_pile.count, default=None)


def _the_piles_cards(c: Choice) -> Gain | None:
    if four := _sets(c):
        return four
    # Where both moves take the pile, only the rank that the other would give up tells them apart.
    kept = [rank for rank in c.kept if rank == c.other_rank or not c.other_takes]
    if matched := _best_match(c.view, kept):
        return "take_for_matches", {"kept": matched}
    if not c.other_takes and all(HEIGHT[card[0]] < HEIGHT[c.rank] for card in c.view.pile):
        return "take_for_lower_cards", {}
    return None


def _swipe_cards(c: Choice) -> Gain | None:
    options = c.view.options
    # A plain card that fits would save it just as well.
    if (
        not c.other_rank
        or not options.swipes(c.other_rank)
        or any(fits(options, c.view.pile, r) for r in c.kept)
    ):
        return None
    return "take_to_save_swipe_card", {}


def _sets(c: Choice) -> Gain | None:
    made = [rank for rank in c.kept if c.count.held[rank] < RUN_THAT_SWIPES == c.after.held[rank]]
    return ("take_for_four", {"kept": made[0]}) if made else None


def _table_cards(c: Choice) -> Gain | None:
    return ("take_to_uncover", {}) if c.uncovers_more else None


def _high_cards(c: Choice) -> Gain | None:
    # Keeping a rank that would take the pile too does not explain taking a pile that could be left.
    explains = not c.other_takes or _must_take(c.view, c.count)
    if explains and c.other_rank in c.kept and HEIGHT[c.other_rank] < HEIGHT[c.rank]:
        return "take_to_keep_lower", {"lower": c.other_rank}
    is_highest = all(HEIGHT[rank] <= HEIGHT[c.rank] for rank in c.kept)
    return ("take_to_shed_highest", {}) if is_highest and HEIGHT[c.rank] >= HEIGHT[LOWEST_HIGH_CARD] else None


def _points(c: Choice) -> Gain | None:
    penalty = c.view.options.penalty
    saved = c.played * penalty(c.rank) - sum(map(penalty, c.view.pile))
    return ("take_for_fewer_points", {"saved": saved}) if saved > 0 else None


GAIN_FOR_CONCERN: dict[Concern, Callable[[Choice], Gain | None]] = {
    "picking_up": _the_piles_cards,
    "swipe_cards": _swipe_cards,
    "table_cards": _table_cards,
    "high_cards": _high_cards,
    "points": _points,
    "sets": _sets,
}
