import runpy
from pathlib import Path
from statistics import fmean

from benchmarks.robots.practice import Deal, practise
from benchmarks.robots.tune import tune, with_table
from game.engine.options import Options
from game.robots import weights


def test_a_few_steps_teach_a_robot_that_knows_nothing():
    def cost(table):
        deals = (Deal(Options(), seed, against_itself=False) for seed in range(3))
        return fmean(replay.cost for deal in deals for replay in practise(table, deal))

    ignorant = dict.fromkeys(weights.TAKE_BY_PLAYING, (0.0,) * len(weights.TAKE_BY_PLAYING["top"]))
    *_, (_, taught) = tune(ignorant, "TAKE_BY_PLAYING", steps=2, deals=6, stride=3)
    assert cost(taught) < 0.7 * cost(ignorant)


def test_a_tuned_table_is_written_in_its_place(tmp_path):
    source = Path(weights.__file__).read_text()
    assert with_table(source, "TAKE_BY_PLAYING", weights.TAKE_BY_PLAYING) == source
    tuned = weights.TAKE_BY_PICKING_UP | {"groups": (1.234, 2.0, -3.0)}
    (tmp_path / "weights.py").write_text(with_table(source, "TAKE_BY_PICKING_UP", tuned))
    written = runpy.run_path(tmp_path / "weights.py")
    assert written["TAKE_BY_PICKING_UP"] == tuned | {"groups": (1.23, 2.0, -3.0)}
    assert written["TAKE_BY_PLAYING"] == weights.TAKE_BY_PLAYING
