"""Tunes Expert by natural policy gradient, and rewrites the tables in game/robots/weights.py.

    python -m benchmarks.robots.tune

It needs a C compiler. Its deals come from a generator of its own, so they are not the tournament's.
"""

import ctypes
import re
from math import isclose, sqrt
from pathlib import Path
from random import Random

from game.engine.options import PRESETS, Options
from game.engine.view import seat_view
from game.robots import expert, weights
from game.robots.candidates import candidates
from game.robots.counting import Count

from . import simulator
from .rounds import house_rules, positions

NAMES = list(weights.TAKE_BY_PLAYING)
SIZE = len(NAMES) * len(weights.MOODS)
FIRST_GUESS = {"groups": -2.0, "face_down": -2.0, "goes_again": 1.0, "sure_out": 5.0}
STEPS = 100
REPLAYS = 6
# Keeps a weight that seldom matters from running away.
DAMPING = 20


def check_agreement(library: ctypes.CDLL, rounds: int) -> int:
    """Raises unless the simulator sees what Expert sees, and returns how many positions it compared."""
    compared = 0
    for seed in range(rounds):
        options = house_rules(Random(seed))
        for round in positions(options, [expert.choose] * options.players, seed):
            if round.turn is None or round.moves_made > 100:
                break
            view = seat_view(options, round, round.turn)
            count = Count(view)
            found = (expert.expected_features(view, count, move) for move in candidates(view))
            ours = [[1, count.danger, count.closing], *([each[name] for name in NAMES] for each in found)]
            for row, simulated in zip(
                ours, simulator.simulated_features(library, options, round), strict=True
            ):
                if not all(isclose(a, b, abs_tol=1e-3) for a, b in zip(row, simulated, strict=True)):
                    raise RuntimeError(f"expert.h gives {simulated} but Expert {row} for {view}")
            compared += 1
    return compared


def tune(library: ctypes.CDLL, usual: Options, pick_up_rules: list[str]) -> list[float]:
    random = Random(0)
    tuned = [FIRST_GUESS.get(name, 0.0) for name in NAMES] + [0.0] * (SIZE - len(NAMES))
    for step in range(STEPS):
        # Practice against itself and under house rules keeps it from fitting the yardstick alone.
        share = 5 + step // 3
        lessons = [(usual, False, 20 * share), (usual, True, 10 * share)]
        lessons += [
            (house_rules(random, too_high=random.choice(pick_up_rules)), False, 1) for _ in range(6 * share)
        ]
        totals = (ctypes.c_double * (SIZE + SIZE * SIZE))()
        current = (ctypes.c_float * SIZE)(*tuned)
        for options, self_play, deals in lessons:
            library.practise(
                simulator.rules_struct(options), current, self_play, random.getrandbits(31), deals, totals
            )
        gradient = totals[:SIZE]
        direction = _solve(totals[SIZE:], gradient)
        rounds = REPLAYS * sum(deals for *_, deals in lessons)
        # Each step changes the way of playing by a set amount, which shrinks.
        length = (1.2 - step / STEPS) * sqrt(rounds / _dot(direction, gradient))
        tuned = [weight + length * change for weight, change in zip(tuned, direction, strict=True)]
    return tuned


def _solve(fisher: list[float], gradient: list[float]) -> list[float]:
    """Cholesky's method, on the lower triangle."""
    lower: list[list[float]] = []
    answer: list[float] = []
    for i in range(SIZE):
        row: list[float] = []
        for j in range(i):
            row.append((fisher[i * SIZE + j] - _dot(row, lower[j])) / lower[j][j])
        row.append(sqrt(fisher[i * SIZE + i] * 1.001 + DAMPING - _dot(row, row)))
        lower.append(row)
        answer.append((gradient[i] - _dot(answer, row)) / row[i])
    for i in reversed(range(SIZE)):
        answer[i] /= lower[i][i]
        for j in range(i):
            answer[j] -= lower[i][j] * answer[i]
    return answer


def _dot(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=False))


def write_table(table: str, tuned: list[float]) -> None:
    rows = "".join(
        f'    "{name}": {tuple(round(weight, 2) for weight in tuned[place :: len(NAMES)])},\n'
        for place, name in enumerate(NAMES)
    )
    path = Path(weights.__file__)
    path.write_text(re.sub(rf"(?<={table}: Weights = {{\n)[^}}]*", rows, path.read_text()))


def main() -> None:
    library = simulator.build()
    print(f"The simulator agrees with Expert in {check_agreement(library, rounds=20)} positions.")
    write_table("TAKE_BY_PLAYING", tune(library, PRESETS["swipe"], ["starts_pile"]))
    write_table(
        "TAKE_BY_PICKING_UP", tune(library, PRESETS["swoop"], ["pick_up_and_lead", "pick_up_and_pass"])
    )
    print(f"Wrote {weights.__file__}. Now run `make tournament`.")


if __name__ == "__main__":
    main()
