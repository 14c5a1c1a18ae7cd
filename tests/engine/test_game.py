"""The deal, the cut, penalties and the end of a game."""

from collections import Counter
from random import Random

from hypothesis import given

from game.engine.cards import HEIGHT, RANKS, WILD, pack
from game.engine.options import PRESETS, Options
from game.engine.round import cut_for_lead, deal, shuffled_deal
from game.engine.scoring import is_last_round, next_lead, points, winners
from tests.engine import strategies
from tests.engine.positions import seeded


def test_the_boxed_pack_has_six_swipe_cards():
    boxed = PRESETS["boxed"]
    cards = Counter(pack(boxed.decks_in_use, wilds=boxed.wilds))
    assert cards.pop(WILD) == 6
    assert list(cards.values()) == [3] * 52


@seeded(60)
@given(strategies.options(), strategies.seeds)
def test_a_deal_follows_the_layout(options, seed):
    cards = shuffled_deal(options, Random(seed))
    round = deal(options, cards, lead=1)
    assert (round.turn, round.pile, len(round.holdings)) == (1, (), options.players)
    assert Counter(card for holding in round.holdings for card in holding.cards) == Counter(cards)
    assert Counter(cards) <= Counter(pack(options.decks_in_use, wilds=options.wilds))
    table = {"covered": (4, 4), "face_down": (0, 4), "none": (0, 0)}[options.layout]
    for holding in round.holdings:
        assert len(holding.hand) == options.hand_size
        assert (sum(map(bool, holding.up)), sum(map(bool, holding.down))) == table


def test_the_highest_cut_leads_and_any_seat_can_win_it():
    leads = Counter()
    for seed in range(800):
        lead, cards = cut_for_lead(8, Random(seed))
        assert len(cards) == 8
        assert WILD not in cards
        assert [card for card in cards if HEIGHT[card[0]] >= HEIGHT[cards[lead][0]]] == [cards[lead]]
        leads[lead] += 1
    assert all(70 < leads[seat] < 130 for seat in range(8))


def test_the_lead_moves_left():
    assert [next_lead(Options(players=3), lead) for lead in range(3)] == [1, 2, 0]


def test_penalties():
    assert [points(Options(), [rank + "S"]) for rank in RANKS] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 50, 10, 10, 10]
    assert points(Options(ten_points=20), ["TS"]) == 20
    assert points(Options(tens_swipe=False), ["TS"]) == 10
    assert [points(PRESETS[preset], [WILD]) for preset in ("boxed", "swoop")] == [20, 50]
    assert points(Options(), []) == 0


def test_a_game_ends_at_the_target_or_else_after_its_rounds():
    assert not is_last_round(Options(target=100), 30, [99, 0])
    assert is_last_round(Options(target=100), 1, [0, 100])
    assert not is_last_round(Options(target=100, rounds=3), 2, [0, 400])
    assert is_last_round(Options(rounds=3), 3, [0, 1])


def test_equal_lowest_totals_share_the_win():
    assert winners([40, 12, 500]) == [1]
    assert winners([12, 500, 12]) == [0, 2]
