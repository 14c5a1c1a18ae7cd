"""Follows hints for many rounds, and sets the odds that they state beside what the turned cards did."""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt
from statistics import fmean

from game.engine.moves import Flip, Move
from game.engine.options import PRESETS, Options
from game.engine.pile import fits
from game.engine.view import SeatView
from game.protocol.hints import HintGiven, hint_for

from .robots.__main__ import FIRST_SEED
from .robots.rounds import positions
from .robots.tournament import PLAYERS, Z_95


def gambles(options: Options, rival: str, seeds: range) -> Iterator[tuple[float, bool]]:
    """For each hint to turn a card that might not fit: its stated chance, and whether the card fitted."""
    hints: list[HintGiven] = []

    def follower(view: SeatView) -> Move:
        hints.append(hint_for(view, view.moves_made, "en"))
        return hints[-1].action

    for seed in seeds:
        for before, _ in pairwise(positions(options, [follower, *[PLAYERS[rival]] * 7], seed)):
            hint = hints.pop() if hints else None
            if hint and isinstance(hint.action, Flip) and hint.fits is not None and hint.fits < 1:
                card = before.holdings[0].down[hint.action.slot]
                yield hint.fits, bool(card and fits(options, before.pile, card[0]))


def row(name: str, turns: list[tuple[float, bool]]) -> str:
    stated, fitted = fmean(chance for chance, _ in turns), fmean(did for _, did in turns)
    margin = Z_95 * sqrt(sum(chance * (1 - chance) for chance, _ in turns)) / len(turns)
    return f"| {name} | {len(turns):,} | {stated:.1%} | {fitted:.1%} ± {100 * margin:.1f} |"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.hints", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="under each preset")
    parser.add_argument("--rivals", choices=PLAYERS, default="standard")
    given = parser.parse_args()
    if given.rounds < 10:
        parser.error("--rounds must be 10 or more")
    seeds = range(FIRST_SEED, FIRST_SEED + given.rounds)
    turns = [turn for preset in ("swipe", "swoop") for turn in gambles(PRESETS[preset], given.rivals, seeds)]
    by_fifth = defaultdict(list)
    for turn in turns:
        by_fifth[int(turn[0] * 5)].append(turn)
    print("| Stated odds | Turns | Stated, mean | Fitted |\n|---|---|---|---|")
    for fifth, these in sorted(by_fifth.items()):
        print(row(f"{20 * fifth}% to {20 * fifth + 20}%", these))
    print(row("All", turns))


if __name__ == "__main__":
    main()
