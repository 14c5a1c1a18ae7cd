"""A round's position, and how it is dealt."""

from random import Random

from msgspec import Struct

from .cards import DECK, HEIGHT, Card, Cards, in_order, pack
from .options import SLOTS, Options

Slots = tuple[Card | None, ...]
NO_CARDS: Slots = (None,) * SLOTS


class Holding(Struct, frozen=True, array_like=True):
    """One seat's cards."""

    hand: Cards
    up: Slots = NO_CARDS
    down: Slots = NO_CARDS
    known: Cards = ()
    """The part of the hand that everyone saw it pick up."""

    @property
    def cards(self) -> Cards:
        return (*self.hand, *filter(None, self.up), *filter(None, self.down))


class Round(Struct, frozen=True):
    holdings: tuple[Holding, ...]
    turn: int | None
    pile: Cards = ()
    cleared: Cards = ()
    flipped: Card | None = None
    out: int | None = None
    moves_made: int = 0

    @property
    def is_over(self) -> bool:
        """True once somebody has gone out, or the round has been stopped for being too long."""
        return self.turn is None


def shuffled_deal(options: Options, shuffle: Random) -> Cards:
    """The cards that are dealt, in order. The rest of the pack stays out of the round."""
    cards = pack(options.decks_in_use, wilds=options.wilds)
    shuffle.shuffle(cards)
    return tuple(cards[: options.cards_dealt])


def deal(options: Options, cards: Cards, lead: int) -> Round:
    """Shares out all of `cards`, so that a recorded deal does not depend on today's hand size."""
    supply, share = iter(cards), len(cards) // options.players

    def take(count: int) -> Cards:
        return tuple(next(supply) for _ in range(count))

    def holding() -> Holding:
        down = take(SLOTS) if options.layout != "none" else NO_CARDS
        up = take(SLOTS) if options.layout == "covered" else NO_CARDS
        on_table = sum(card is not None for card in (*up, *down))
        return Holding(in_order(take(share - on_table)), up, down)

    return Round(tuple(holding() for _ in range(options.players)), turn=lead)


def cut_for_lead(players: int, shuffle: Random) -> tuple[int, Cards]:
    """The seat that leads, and the cut that decided it. After a tie everyone cuts again."""
    while True:
        cards = tuple(shuffle.sample(DECK, players))
        heights = [HEIGHT[card[0]] for card in cards]
        if heights.count(max(heights)) == 1:
            return heights.index(max(heights)), cards
