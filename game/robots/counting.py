"""What a seat can work out from the cards that it has seen."""

from collections import Counter
from math import comb, exp

from game.engine.cards import HEIGHT, Cards, Rank, pack
from game.engine.options import RUN_THAT_SWIPES, Options
from game.engine.pile import fits
from game.engine.view import PublicHolding, SeatView

# Some of the cards in a hand match, so each takes less than a whole turn to shed.
TURNS_PER_HIDDEN_CARD = 0.7


class Count:
    def __init__(self, view: SeatView) -> None:
        self.options = options = view.options
        self.held = held_ranks(view)
        others = [holding for seat, holding in enumerate(view.holdings) if seat != view.seat]
        self.unseen = Counter(card[0] for card in pack(options.decks_in_use, wilds=options.wilds))
        """The ranks in hidden hands, face down, or left out of the deal."""
        self.unseen -= self.held + Counter(card[0] for card in view.pile + view.cleared)
        for holding in others:
            self.unseen -= shown_ranks(holding)
        self._unseen_total = max(1, self.unseen.total())
        self._next = view.holdings[(view.seat + 1) % len(view.holdings)]
        self._next_shows = shown_ranks(self._next)
        self.rival_turns = rival_turns_left(view)
        self.next_danger = nearness(_turns_left(options, self._next))
        self.danger = nearness(self.rival_turns)
        """From 0 to 1: how near the leading rival is to going out."""
        self.closing = nearness(sum(view.own.down) + sum(not options.swipes(rank) for rank in self.held))
        """From 0 to 1: how near this seat is to going out."""
        self.weight_factors = (1.0, self.danger, self.closing, self.danger**3, self.danger * self.closing)
        """Each of a weight's five numbers is multiplied by the matching factor. See weights.py."""

    def chance(self, rank: Rank) -> float:
        """The chance that any one unseen card is of `rank`."""
        return self.unseen[rank] / self._unseen_total

    def chance_of_fitting(self, pile: Cards) -> float:
        """The chance that any one unseen card fits on `pile`."""
        fitting = sum(cards for rank, cards in self.unseen.items() if fits(self.options, pile, rank))
        return fitting / self._unseen_total

    def next_goes_out(self, top: Rank) -> float:
        """The chance that the next player can go out on `top`.

        It is zero while they need more than one play.
        """
        ranks = [rank for rank in self._next_shows if not self.options.swipes(rank)]
        unknown = sum(self._next.down) + _hidden(self._next)
        if len(ranks) + unknown > 1:
            return 0.0
        if len(ranks) < len(self._next_shows):
            return 1.0
        return self.chance_of_fitting((top,)) if unknown else float(HEIGHT[ranks[0]] <= HEIGHT[top])

    def next_is_stuck(self, top: Rank) -> float:
        """The chance that the next player has nothing to put on `top`."""
        answers = [rank for rank in HEIGHT if HEIGHT[rank] <= HEIGHT[top] or self.options.swipes(rank)]
        if any(rank in self._next_shows for rank in answers):
            return 0.0
        can_flip = any(down and not up for up, down in zip(self._next.up, self._next.down, strict=True))
        return (1 - sum(map(self.chance, answers))) ** (_hidden(self._next) + can_flip)

    def next_makes_four(self, top: Rank, run: int) -> float:
        """The chance that the next player can complete the run."""
        needed, hidden = RUN_THAT_SWIPES - run - self._next_shows[top], _hidden(self._next)
        if needed > min(hidden, self.unseen[top]):
            return 0.0
        each = self.chance(top)
        return 1 - sum(comb(hidden, n) * each**n * (1 - each) ** (hidden - n) for n in range(needed))


def held_ranks(view: SeatView) -> Counter[Rank]:
    """The seat's hand, face-up cards and turned card."""
    return Counter(card[0] for card in (*view.hand, *view.own.up, view.flipped) if card)


def shown_ranks(holding: PublicHolding) -> Counter[Rank]:
    return Counter(card[0] for card in (*holding.known, *holding.up) if card)


def rival_turns_left(view: SeatView) -> float:
    """About how many turns the nearest rival needs to go out."""
    return min(_turns_left(view.options, h) for seat, h in enumerate(view.holdings) if seat != view.seat)


def _turns_left(options: Options, holding: PublicHolding) -> float:
    groups = sum(not options.swipes(rank) for rank in shown_ranks(holding))
    return groups + sum(holding.down) + TURNS_PER_HIDDEN_CARD * _hidden(holding)


def _hidden(holding: PublicHolding) -> int:
    return holding.hand_count - len(holding.known)


def nearness(turns: float) -> float:
    return min(1.0, exp((1 - turns) / 3))
