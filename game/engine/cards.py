"""A card is its rank and then its suit, as in `9H`. Jokers and boxed SWIPE cards are both `XX`."""

from collections.abc import Iterable

Card = str
Rank = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
WILD: Card = "XX"
WILD_RANK: Rank = "X"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
WILDS_PER_DECK = 2
HEIGHT = {rank: height for height, rank in enumerate(RANKS + WILD_RANK)}

_ORDER = {card: place for place, card in enumerate((*DECK, WILD))}


def pack(decks: int, *, wilds: bool) -> list[Card]:
    return [*DECK, *[WILD] * (WILDS_PER_DECK if wilds else 0)] * decks


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: Cards, taken: Iterable[Card]) -> Cards:
    """`cards` less one copy of each of `taken` that it has."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)
