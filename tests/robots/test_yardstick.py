from statistics import fmean, median

import pytest

from benchmarks.robots.rounds import play_round
from game.engine.moves import Flip, PickUp, Play
from game.engine.options import PRESETS
from game.engine.scoring import points
from game.engine.view import seat_view
from game.robots import yardstick
from tests.engine.positions import holding, position


@pytest.mark.parametrize(
    ("preset", "round", "move"),
    [
        ("swipe", position(holding("5C 5D", up="- 5H"), "5S", flipped="5S"), Play(("5C",), (1,))),
        ("swipe", position(holding("TC"), "5S", flipped="TS"), Play()),
        ("swipe", position(holding("2C 7C 7D TC KC", up="7H"), "7S 7S"), Play(("7C",), (0,))),
        ("swoop", position(holding("TC KC", up="- XX XX", down="2C"), "3S"), Play((), (1,))),
        ("swipe", position(holding("KC", up="QC", down="2C 3C 4C"), "3S"), Flip(1)),
        ("swoop", position(holding("QC KC KD"), "3S"), PickUp()),
        ("swipe", position(holding("QC KC KD"), "3S"), Play(("KC", "KD"))),
    ],
)
def test_each_line_of_its_definition(preset, round, move):
    assert yardstick.choose(seat_view(PRESETS[preset], round, 0)) == move


def test_four_yardsticks_take_about_70_moves_and_score_22():
    options = PRESETS["swipe"]
    rounds = [play_round(options, [yardstick.choose] * 4, seed) for seed in range(400)]
    assert median(round.moves_made for round in rounds) == pytest.approx(70, abs=2)
    scores = [points(options, holding.cards) for round in rounds for holding in round.holdings]
    assert fmean(scores) == pytest.approx(22, abs=1)
