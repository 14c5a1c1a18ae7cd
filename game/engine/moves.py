"""The three moves, and the public events that tell what a move did."""

from typing import Literal

from msgspec import Struct

from .cards import Card, Cards


class Tagged(Struct, frozen=True, tag_field="type"):
    pass


class Play(Tagged, frozen=True, tag="play"):
    hand: Cards = ()
    table: tuple[int, ...] = ()


class Flip(Tagged, frozen=True, tag="flip"):
    slot: int


class PickUp(Tagged, frozen=True, tag="pick_up"):
    pass


Move = Play | Flip | PickUp


class Played(Tagged, frozen=True, tag="play"):
    seat: int
    cards: Cards
    slots: tuple[int, ...]
    """The face-up slots that some of the cards came from."""
    run: int


class Flipped(Tagged, frozen=True, tag="flip"):
    seat: int
    slot: int
    card: Card


class PickedUp(Tagged, frozen=True, tag="pick_up"):
    seat: int
    count: int
    """The old pile's cards, without a turned card that goes with them."""


class Swiped(Tagged, frozen=True, tag="swipe"):
    seat: int
    count: int
    by: Literal["ten", "wild", "four"]


class WentOut(Tagged, frozen=True, tag="out"):
    seat: int


class Cut(Tagged, frozen=True, tag="cut"):
    cards: Cards


MoveEvent = Played | Flipped | PickedUp | Swiped | WentOut
