"""The robots' tournament: `make tournament`. It fails if a level is outside its band."""

import sys
from argparse import ArgumentParser
from math import inf

from game.engine.options import PRESETS

from .tournament import PLAYERS, Match, play_match

# Seeds below this one are for tests and for trying out changes.
FIRST_SEED = 1_000_000
# These hold against yardsticks under `swipe`.
BANDS = {"easy": (1.0, inf), "standard": (0.6, 0.8), "expert": (0.0, 0.33)}
SLOWEST_P99_MS = 50


def row(preset: str, level: str, match: Match) -> str:
    return (
        f"| `{preset}` | {level.title()} | {match.ratio.value:.3f} ± {match.ratio.margin:.3f} "
        f"| {match.points:.1f} | {match.went_out.value:.1%} ± {100 * match.went_out.margin:.1f} "
        f"| {match.cpu_ms.p50:.2f} / {match.cpu_ms.p99:.2f} "
        f"| {match.wall_ms.p50:.2f} / {match.wall_ms.p99:.2f} |"
    )


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.robots", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=["swipe", "swoop"])
    parser.add_argument("--levels", nargs="+", choices=PLAYERS, default=list(BANDS))
    parser.add_argument("--rivals", choices=PLAYERS, default="yardstick")
    arguments = parser.parse_args()
    if arguments.rounds < 2:
        parser.error("--rounds must be 2 or more")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.rounds)

    print(f"One robot against three {arguments.rivals}s, seeds {seeds[0]} to {seeds[-1]}, 95% intervals.\n")
    print(
        "| Rules | Robot | Points over rivals' | Points | Went out | CPU ms, p50 / p99 | Wall ms, p50 / p99 |"
    )
    print("|---" * 7 + "|")
    misses = []
    for preset in arguments.presets:
        for level in arguments.levels:
            match = play_match(PRESETS[preset], PLAYERS[level], PLAYERS[arguments.rivals], seeds)
            print(row(preset, level, match), flush=True)
            low, high = BANDS.get(level, (0, inf))
            if (preset, arguments.rivals) == ("swipe", "yardstick") and not low <= match.ratio.value <= high:
                misses.append(f"{level} is outside {low} to {high}")
            if match.cpu_ms.p99 > SLOWEST_P99_MS:
                misses.append(f"{level} takes over {SLOWEST_P99_MS} ms under {preset}")
    if misses:
        sys.exit(f"Missed: {'; '.join(misses)}.")


if __name__ == "__main__":
    main()
