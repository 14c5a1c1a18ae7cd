from itertools import count, cycle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.robots.__main__ import BANDS
from benchmarks.robots.rounds import house_rules, play_round
from benchmarks.robots.tournament import PLAYERS, play_match
from game.engine.moves import Flip, Play
from game.engine.options import PRESETS, Options, configure
from game.engine.scoring import is_last_round, points
from game.engine.turn import apply
from game.engine.view import seat_view
from game.robots import choose, randomness, yardstick
from tests.engine import strategies
from tests.engine.positions import holding, position, seeded, some_positions

LEVELS = ("easy", "standard", "expert")
SWIPE = PRESETS["swipe"]


@pytest.mark.parametrize(("level", "rounds"), [("easy", 300), ("standard", 1000), ("expert", 150)])
def test_a_level_is_within_its_band(level, rounds):
    low, high = BANDS[level]
    assert (
        low
        <= play_match(SWIPE, PLAYERS[level], yardstick.choose, range(rounds)).ratio.value
        <= min(high, 1.6)
    )


def test_the_levels_keep_their_order_under_house_rules():
    def total(level):
        tables = (house_rules(Random(seed)) for seed in range(120))
        return sum(
            points(o, play_round(o, [PLAYERS[level], *[yardstick.choose] * 7], seed).holdings[0].cards)
            for seed, o in enumerate(tables)
        )

    easy, standard, expert = map(total, LEVELS)
    assert easy > standard > 1.5 * expert


@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_one_level_finishes_a_game_at_every_size(level):
    for players, preset in zip(range(2, 9), cycle(PRESETS), strict=False):
        options = configure(Options(), preset, {"players": players, "target": 100})
        totals = [0] * players
        for played in count(1):
            round = play_round(options, [PLAYERS[level]] * players, seed=played)
            totals = [t + points(options, h.cards) for t, h in zip(totals, round.holdings, strict=True)]
            if is_last_round(options, played, totals):
                break
            assert played < 50


@seeded(100)
@given(strategies.options(), strategies.seeds, st.lists(st.sampled_from(LEVELS), min_size=1, max_size=3))
def test_robots_finish_a_round_under_any_rules(options, seed, levels):
    round = play_round(options, [PLAYERS[level] for level in levels] * 8, seed)
    assert not round.holdings[round.out].cards
    assert round.moves_made < 150 * options.players


def test_random_moves_end_a_round_that_fixed_habits_never_would():
    def stubborn(view):
        """Takes the pile when it can, and otherwise leads its lowest card."""
        return Play(
            view.hand[-1:] if view.pile and view.hand[-1][0] == "K" != view.pile[-1][0] else view.hand[:1]
        )

    def moves_to_finish(player):
        round = position(holding("2C 5C 7C KC"), rival=holding("3D 6D 8D QD"))
        while round.turn is not None and round.moves_made < 2000:
            round, _ = apply(SWIPE, round, round.turn, player(seat_view(SWIPE, round, round.turn)))
        return round.moves_made

    assert moves_to_finish(stubborn) == 2000
    assert moves_to_finish(lambda view: randomness.stalemate_breaker(view) or stubborn(view)) < 2000


@seeded(30)
@given(strategies.options(), strategies.seeds)
def test_a_robot_gives_a_legal_move_and_the_same_one_again(options, seed):
    for round in some_positions(options, seed, 8):
        view = seat_view(options, round, round.turn)
        for level in LEVELS:
            move = choose(view, level)
            assert choose(view, level) == move
            assert apply(options, round, round.turn, move)[1]


@pytest.mark.parametrize("level", ["standard", "expert"])
@pytest.mark.parametrize(
    ("own", "pile"),
    [
        (holding("5C TC"), "9C"),
        (holding("KC TC TD"), "2C"),
        (holding("3C 5C 5D", up="5H"), "9C 5S"),
        (holding("TC", down="KC"), "2C"),
    ],
)
def test_a_sure_way_out_is_taken(level, own, pile):
    round = position(own, pile)
    while round.turn == 0:
        round, _ = apply(SWIPE, round, 0, choose(seat_view(SWIPE, round, 0), level))
    assert round.out == 0


@pytest.mark.parametrize("level", ["standard", "expert"])
def test_a_ten_is_kept_until_a_rival_is_nearly_out(level):
    own = holding("2C 4C 8C QC TC")
    assert choose(seat_view(SWIPE, position(own, "KC"), 0), level) == Play(("QC",))
    assert choose(seat_view(SWIPE, position(own, "KC", rival=holding("AD")), 0), level) == Play(("TC",))


def test_standard_turns_a_card_while_it_is_safe():
    assert choose(seat_view(SWIPE, position(holding("4C 9C", down="- KC KD")), 0), "standard") == Flip(1)
