"""Where a move would leave the seat that makes it."""

from collections import Counter

from msgspec import Struct

from game.engine.cards import Rank
from game.engine.moves import Move, PickUp, Play
from game.engine.options import RUN_THAT_SWIPES, TooHigh
from game.engine.pile import fits, run_of
from game.engine.view import SeatView

from .candidates import face_up_first, rank_and_count
from .counting import Count


class Prospect(Struct, frozen=True):
    held: dict[Rank, int]
    """The hand and the face-up cards."""
    face_up: int
    face_down: int
    can_flip: bool
    goes_again: bool
    top: Rank | None = None
    """What is left on the pile for the next player, with its run and the pile's size."""
    run: int = 0
    pile: int = 0
    held_without_pile: dict[Rank, int] | None = None
    """The cards that would be held without the pile. It is set only when the move picks up the pile."""


def prospects(view: SeatView, count: Count, move: Move) -> list[tuple[float, Prospect]]:
    """Each outcome of `move` with its chance. Only turning a card has more than one."""
    if isinstance(move, Play):
        rank, played = rank_and_count(view, move)
        return [(1.0, _after_play(view, dict(count.held), rank, played, move.table, turned=False))]
    if isinstance(move, PickUp):
        return [(1.0, _after_pick_up(view, dict(count.held), view.options.too_high, turned=False))]
    return [(count.chance(rank), _after_turning(view, dict(count.held), rank)) for rank in count.unseen]


def _after_turning(view: SeatView, held: dict[Rank, int], rank: Rank) -> Prospect:
    """Assumes that an ordinary card is played with all its matches."""
    options = view.options
    held[rank] = held.get(rank, 0) + 1
    if options.flip_too_high != "starts_pile" and not fits(options, view.pile, rank):
        return _after_pick_up(view, held, options.flip_too_high, turned=True)
    played = 1 if options.swipes(rank) else held[rank]
    if options.four_limit:
        played = min(played, RUN_THAT_SWIPES - run_of(view.pile, rank))
    return _after_play(view, held, rank, played, face_up_first(view, rank, played - 1).table, turned=True)


def _after_play(
    view: SeatView, held: dict[Rank, int], rank: Rank, played: int, slots: tuple[int, ...], *, turned: bool
) -> Prospect:
    held[rank] -= played
    pile, run = len(view.pile) + played, run_of(view.pile, rank) + played
    own = None
    if not fits(view.options, view.pile, rank):
        own, held, pile = held, _with_pile(view, held), played
    table = _table(view, slots, turned=turned)
    if view.options.swipes(rank) or run >= RUN_THAT_SWIPES:
        return Prospect(held, *table, goes_again=True, held_without_pile=own)
    return Prospect(held, *table, goes_again=False, top=rank, run=run, pile=pile, held_without_pile=own)


def _after_pick_up(view: SeatView, held: dict[Rank, int], rule: TooHigh, *, turned: bool) -> Prospect:
    table = _table(view, (), turned=turned)
    leads = rule == "pick_up_and_lead"
    return Prospect(_with_pile(view, held), *table, goes_again=leads, held_without_pile=held)


def _with_pile(view: SeatView, held: dict[Rank, int]) -> dict[Rank, int]:
    taken = Counter(held)
    taken.update(card[0] for card in view.pile)
    return taken


def _table(view: SeatView, emptied: tuple[int, ...], *, turned: bool) -> tuple[int, int, bool]:
    """The face-up cards and face-down cards left, and whether one of those is free."""
    covered = [slot for slot, card in enumerate(view.own.up) if card and slot not in emptied]
    face_down = sum(view.own.down) - turned
    return len(covered), face_down, face_down > sum(view.own.down[slot] for slot in covered)
