from collections import Counter

from hypothesis import given

from game.engine.cards import pack
from game.engine.options import PRESETS
from game.engine.view import seat_view
from game.robots.counting import Count
from tests.engine import strategies
from tests.engine.positions import holding, position, seeded, some_positions


@seeded(30)
@given(strategies.options(), strategies.seeds)
def test_the_unseen_cards_are_the_hidden_and_the_undealt_ones(options, seed):
    def ranks(cards):
        return Counter(card[0] for card in cards if card)

    for round in some_positions(options, seed, 10):
        hidden = ranks(pack(options.decks_in_use, wilds=options.wilds))
        hidden -= ranks([*round.pile, *round.cleared, round.flipped])
        for seat, held in enumerate(round.holdings):
            hidden -= ranks(held.cards)
            hidden += ranks(held.down)
            if seat != round.turn:
                hidden += ranks(held.hand) - ranks(held.known)
        assert Count(seat_view(options, round, round.turn)).unseen == hidden


def test_what_the_next_player_picked_up_is_remembered():
    rival = holding("7D 7H 7S", known="7D 7H 7S")
    count = Count(seat_view(PRESETS["swipe"], position(holding("6C 7C"), rival=rival), 0))
    assert (count.next_is_stuck("6"), count.next_is_stuck("7")) == (1, 0)
    assert (count.next_makes_four("6", run=1), count.next_makes_four("7", run=1)) == (0, 1)
