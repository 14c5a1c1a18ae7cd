"""Plays on from Look back's marked moves twice, with the move played and with Expert's, on the same cards."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from math import hypot
from random import Random
from statistics import fmean
from time import thread_time
from typing import NamedTuple

from game.engine.moves import Move
from game.engine.options import PRESETS, Options
from game.engine.round import Round
from game.engine.scoring import points
from game.engine.turn import apply
from game.engine.view import seat_view
from game.learning.marks import MOST_MARKS, Disagreement, clearest, disagreements

from .robots.__main__ import FIRST_SEED
from .robots.rounds import Player, played_from, positions
from .robots.tournament import PLAYERS, margin


class Judged(NamedTuple):
    """One round. A gain is the points that Expert's move saved the player."""

    marked: list[int]
    unmarked: list[int]
    """At up to as many other places where Expert differed."""
    seconds: float


def judge(options: Options, players: Sequence[Player], seed: int) -> Judged:
    own = {round.moves_made: round for round in positions(options, players, seed) if round.turn == 0}
    views = [seat_view(options, round, 0) for round in own.values()]
    moves = [(view, players[0](view)) for view in views]
    start = thread_time()
    doubted = disagreements(moves)
    seconds = thread_time() - start

    def cost(round: Round, move: Move) -> int:
        *_, last = played_from(options, players, apply(options, round, 0, move)[0])
        return points(options, last.holdings[0].cards)

    def gain(doubt: Disagreement) -> int:
        round = own[doubt.view.moves_made]
        return cost(round, doubt.played) - cost(round, doubt.better)

    marked = clearest(doubted)
    others = doubted[len(marked) :]
    unmarked = Random(seed).sample(others, min(MOST_MARKS, len(others)))
    return Judged(list(map(gain, marked)), list(map(gain, unmarked)), seconds)


def mean_gain(by_round: list[list[int]]) -> tuple[float, float]:
    """With its 95% margin, taken by round, since one round's places share their cards."""
    mean, places = fmean(g for gains in by_round for g in gains), fmean(map(len, by_round))
    return mean, margin([(sum(gains) - mean * len(gains)) / places for gains in by_round])


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.look_back", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=["swipe", "swoop"])
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=["easy", "standard"])
    given = parser.parse_args()
    if given.rounds < 10:
        parser.error("--rounds must be 10 or more")
    print("| Rules | Player | Marks a round | Saved at marked | Saved at unmarked | Slowest judging, ms |")
    print("|---" * 6 + "|")
    misses = []
    for preset in given.presets:
        for level in given.players:
            players = [PLAYERS[level], *[PLAYERS["standard"]] * 3]
            rounds = [judge(PRESETS[preset], players, FIRST_SEED + seed) for seed in range(given.rounds)]
            marked, unmarked = mean_gain([r.marked for r in rounds]), mean_gain([r.unmarked for r in rounds])
            slowest = max(r.seconds for r in rounds)
            print(
                f"| `{preset}` | {level.title()} | {fmean(len(r.marked) for r in rounds):.1f} "
                f"| {marked[0]:.1f} ± {marked[1]:.1f} | {unmarked[0]:.1f} ± {unmarked[1]:.1f} "
                f"| {1000 * slowest:.0f} |",
                flush=True,
            )
            if marked[0] - max(0, unmarked[0]) < hypot(marked[1], unmarked[1]) or slowest > 1:
                misses.append(f"{level} under {preset}")
    if misses:
        sys.exit(f"The marks were not clearly the better places, or took over a second: {', '.join(misses)}.")


if __name__ == "__main__":
    main()
