"""What one seat may see of a round, and what it may do."""

from msgspec import Struct

from wording import Why

from .cards import Card, Cards, Rank
from .options import RUN_THAT_SWIPES, Options
from .pile import fits, run_of
from .round import Holding, Round, Slots

_RUN_TOO_LONG = Why("run_too_long")


class PublicHolding(Struct, frozen=True):
    hand_count: int
    up: Slots
    down: tuple[bool, ...]
    known: Cards


class SeatView(Struct, frozen=True):
    """What one seat can see. Robots and hints are given only this, so they cannot read a hidden card."""

    options: Options
    seat: int
    hand: Cards
    holdings: tuple[PublicHolding, ...]
    pile: Cards
    cleared: Cards
    flipped: Card | None
    moves_made: int

    @property
    def own(self) -> PublicHolding:
        return self.holdings[self.seat]


class RankPlay(Struct, frozen=True):
    """The plays of one rank. The counts leave out a turned card, which always goes too."""

    rank: Rank
    least: int
    most: int
    swipe_from: int | None
    """The smallest count that swipes."""
    takes: int
    """How many cards the play picks up."""


class Legal(Struct, frozen=True):
    plays: tuple[RankPlay, ...]
    refusals: dict[Rank, Why]
    """Why a rank that is held cannot be played, or not all at once."""
    flips: tuple[int, ...]
    pick_up: bool


def public_holding(holding: Holding) -> PublicHolding:
    return PublicHolding(len(holding.hand), holding.up, tuple(map(bool, holding.down)), holding.known)


def seat_view(options: Options, round: Round, seat: int) -> SeatView:
    return SeatView(
        options,
        seat,
        round.holdings[seat].hand,
        tuple(map(public_holding, round.holdings)),
        round.pile,
        round.cleared,
        round.flipped,
        round.moves_made,
    )


def legal_moves(view: SeatView) -> Legal:
    """What the seat may do, assuming that it is on turn. It must agree with `turn.apply`."""
    options, own = view.options, view.own
    ranks = [card[0] for card in (*view.hand, *own.up) if card]
    held = {rank: ranks.count(rank) for rank in ranks}
    plays: list[RankPlay] = []
    refusals: dict[Rank, Why] = {}
    if view.flipped:
        turned = view.flipped[0]
        refusals = dict.fromkeys(sorted(held.keys() - turned), Why("turned_card_waits", {"rank": turned}))
        held = {turned: ranks.count(turned)}
    for rank, count in held.items():
        if view.flipped or options.too_high == "starts_pile" or fits(options, view.pile, rank):
            plays.append(_rank_play(view, rank, count))
            if plays[-1].most < count:
                refusals[rank] = _RUN_TOO_LONG
        else:
            refusals[rank] = Why("too_high", {"rank": rank, "top": view.pile[-1][0]})
    free = tuple(slot for slot, down in enumerate(own.down) if down and not own.up[slot])
    return Legal(tuple(plays), refusals, () if view.flipped else free, pick_up=bool(held) and not plays)


def _rank_play(view: SeatView, rank: Rank, held: int) -> RankPlay:
    options = view.options
    least = 0 if view.flipped else 1
    to_swipe = RUN_THAT_SWIPES - run_of(view.pile, rank) - bool(view.flipped)
    most = min(held, to_swipe) if options.four_limit else held
    swipe_from = least if options.swipes(rank) else to_swipe if to_swipe <= most else None
    takes = 0 if fits(options, view.pile, rank) else len(view.pile)
    return RankPlay(rank, least, most, swipe_from, takes)
