"""Tunes Expert by natural policy gradient, from its present weights, and rewrites game/robots/weights.py."""

import re
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean

from game.engine.options import PRESETS
from game.robots import weights
from game.robots.weights import Weights

from .practice import Deal, Replay, Vector, dot, practise
from .rounds import house_rules

# Each table's usual preset, and the values of `too_high` that it serves.
TABLES = {
    "TAKE_BY_PLAYING": ("swipe", ["starts_pile"]),
    "TAKE_BY_PICKING_UP": ("swoop", ["pick_up_and_lead", "pick_up_and_pass"]),
}
# Far above the tournament's seeds.
FIRST_SEED = 2**32
# Keeps a weight that seldom matters from running away.
DAMPING = 20

Mapper = Callable[[Callable[[Deal], list[Replay]], list[Deal]], Iterable[list[Replay]]]


def tune(
    start: Weights, table: str, *, steps: int, deals: int, stride: float, seed: int = 0, mapper: Mapper = map
) -> Iterator[tuple[float, Weights]]:
    """For each step, the mean cost of its practice rounds and the weights after it."""
    random, tuned = Random(seed), start
    for step in range(steps):
        practised = mapper(partial(practise, tuned), [_deal(table, random) for _ in range(deals)])
        replays = [replay for deal in practised for replay in deal]
        tuned = _stepped(tuned, replays, stride * (1 - step / steps))
        yield fmean(replay.cost for replay in replays), tuned


def _deal(table: str, random: Random) -> Deal:
    """Practice against itself and under house rules keeps Expert from fitting the yardstick alone."""
    preset, rules = TABLES[table]
    [kind] = random.choices(["yardsticks", "itself", "house rules"], [10, 5, 3])
    options = house_rules(random, too_high=random.choice(rules)) if kind == "house rules" else PRESETS[preset]
    return Deal(options, FIRST_SEED + random.getrandbits(32), against_itself=kind == "itself")


def _stepped(before: Weights, replays: list[Replay], stride: float) -> Weights:
    """`stride` says how much the way of playing changes, whatever the scale of the weights."""
    slopes = list(zip(*(replay.slope for replay in replays), strict=True))
    advantages = [replay.advantage for replay in replays]
    gradient = [dot(advantages, slope) for slope in slopes]
    fisher = [[dot(slope, other) for other in slopes[: row + 1]] for row, slope in enumerate(slopes)]
    direction = _solve(fisher, gradient)
    gain = dot(direction, gradient)
    if gain <= 0:
        return before
    changes = (stride * sqrt(len(replays) / gain) * change for change in direction)
    return {name: tuple(weight + next(changes) for weight in row) for name, row in before.items()}


def _solve(fisher: list[Vector], gradient: Vector) -> Vector:
    """Cholesky's method, on the lower triangle."""
    lower: list[Vector] = []
    answer: Vector = []
    for i, given in enumerate(fisher):
        row: Vector = []
        for j in range(i):
            row.append((given[j] - dot(row, lower[j])) / lower[j][j])
        row.append(sqrt(given[i] * 1.001 + DAMPING - dot(row, row)))
        lower.append(row)
        answer.append((gradient[i] - dot(answer, row)) / row[i])
    for i in reversed(range(len(fisher))):
        answer[i] /= lower[i][i]
        for j in range(i):
            answer[j] -= lower[i][j] * answer[i]
    return answer


def with_table(source: str, table: str, tuned: Weights) -> str:
    """The text of weights.py, with one of its tables replaced."""
    rows = "".join(f'    "{name}": {tuple(round(w, 2) for w in row)},\n' for name, row in tuned.items())
    return re.sub(rf"(?<={table}: Weights = {{\n)[^}}]*", rows, source)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.robots.tune", description=__doc__)
    parser.add_argument("--steps", type=int, default=10)
    parser.add_argument("--deals", type=int, default=2000, help="in each step")
    parser.add_argument("--stride", type=float, default=0.2, help="of the first step; later ones shrink")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=Path(weights.__file__))
    given = parser.parse_args()
    if given.steps < 1 or given.deals < 1:
        parser.error("--steps and --deals must be 1 or more")
    source = Path(weights.__file__).read_text()
    with ProcessPoolExecutor() as pool:
        for table in TABLES:
            steps = tune(
                getattr(weights, table),
                table,
                steps=given.steps,
                deals=given.deals,
                stride=given.stride,
                seed=given.seed,
                mapper=partial(pool.map, chunksize=10),
            )
            for step, (cost, tuned) in enumerate(steps, start=1):
                print(f"{table}, step {step} of {given.steps}: mean cost {cost:.2f}", flush=True)
                source = with_table(source, table, tuned)
    given.output.write_text(source)
    print(f"Wrote {given.output}. Now run `make tournament`.")


if __name__ == "__main__":
    main()
