"""Builds positions for tests of the engine and the robots."""

from itertools import combinations, product
from random import Random

from hypothesis import HealthCheck, settings
from msgspec.structs import replace

from game.engine.cards import in_order, pack, without
from game.engine.moves import Flip, PickUp, Play
from game.engine.options import SLOTS
from game.engine.round import Holding, Round, deal, shuffled_deal
from game.engine.turn import apply
from game.engine.view import seat_view
from game.robots import choose
from game.robots.candidates import candidates


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def holding(hand="", up="", down="", known=""):
    """Cards are separated by spaces, and `-` is an empty slot."""

    def slots(cards):
        return tuple(None if card == "-" else card for card in (cards.split() + ["-"] * SLOTS)[:SLOTS])

    return Holding(in_order(hand.split()), slots(up), slots(down), in_order(known.split()))


def position(own, pile="", flipped=None, rival=None):
    """Seat 0 is on turn, against one rival who is far from going out."""
    rival = rival or holding("AD 2D 3D 4D 5D 6D 7D 8D 9D JD QD")
    return Round((own, rival), turn=0, pile=tuple(pile.split()), flipped=flipped)


def wander(options, seed, most_moves=150):
    """Yields (before, move, after, events) for a round of random moves, with enough good ones to end it."""
    random = Random(seed)
    round = deal(options, shuffled_deal(options, random), random.randrange(options.players))
    wildness = random.choice([0.1, 0.3, 1])
    while round.turn is not None and round.moves_made < most_moves:
        view = seat_view(options, round, round.turn)
        move = random.choice(candidates(view)) if random.random() < wildness else choose(view, "standard")
        after, events = apply(options, round, round.turn, move)
        yield round, move, after, events
        round = after


def some_positions(options, seed, count):
    positions = [before for before, *_ in wander(options, seed)]
    return Random(seed).sample(positions, min(count, len(positions)))


def every_move(holding):
    """Each flip, the pick-up, and each number of each rank from each choice of its slots, legal or not."""
    yield from (PickUp(), Play(), *map(Flip, range(-1, SLOTS + 1)))
    for rank in sorted({card[0] for card in (*holding.hand, *holding.up) if card}):
        hand = tuple(card for card in holding.hand if card[0] == rank)
        slots = [slot for slot, card in enumerate(holding.up) if card and card[0] == rank]
        for from_hand, from_table in product(range(len(hand) + 1), range(len(slots) + 1)):
            if from_hand or from_table:
                yield from (Play(hand[:from_hand], table) for table in combinations(slots, from_table))


def reshuffled(options, round, seat, random):
    """The round with every card that `seat` has never seen dealt afresh, the undealt ones among them."""
    seen = [*round.pile, *round.cleared, round.flipped, *round.holdings[seat].hand]
    for other, holding in enumerate(round.holdings):
        seen += holding.up + (() if other == seat else holding.known)
    hidden = list(without(pack(options.decks_in_use, wilds=options.wilds), seen))
    random.shuffle(hidden)

    def redealt(other, holding):
        down = tuple(card and hidden.pop() for card in holding.down)
        if other == seat:
            return replace(holding, down=down)
        unknown = [hidden.pop() for _ in range(len(holding.hand) - len(holding.known))]
        return replace(holding, down=down, hand=in_order([*holding.known, *unknown]))

    return replace(round, holdings=tuple(redealt(*each) for each in enumerate(round.holdings)))
