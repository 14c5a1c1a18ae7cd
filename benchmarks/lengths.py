"""Simulates how long games are, for the lobby's minutes, or checks those under mixed house rules."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from statistics import mean, median

import msgspec

from benchmarks.robots.rounds import house_rules, play_round
from game import robots
from game.engine import scoring
from game.engine.options import CHOICES, PRESETS, Options, configure
from game.table.play import length

GAMES = 2000
# The lobby takes any other option to leave a round's length and points as they are. The number of decks
# changes less than a few hundred rounds can show.
VARIED = (
    "players",
    "wilds",
    "tens_swipe",
    "ten_points",
    "wild_points",
    "four_limit",
    "too_high",
    "flip_too_high",
)


def simulate(options: Options, rounds: int, first_seed: int = 0) -> length.Length:
    """Rounds do not depend on each other, so many games can be drawn from a few of them."""
    players = [partial(robots.choose, level="standard")] * options.players
    ends = [play_round(options, players, first_seed + seed) for seed in range(rounds)]
    sheets = [[scoring.points(options, holding.cards) for holding in end.holdings] for end in ends]
    chance = Random(first_seed)

    def rounds_to(target: int) -> int:
        totals, played = [0] * options.players, 0
        while max(totals) < target:
            points = chance.sample(chance.choice(sheets), options.players)
            totals, played = [a + b for a, b in zip(totals, points, strict=True)], played + 1
        return played

    short, long = (round(mean(rounds_to(target) for _ in range(GAMES)), 2) for target in (100, 500))
    return length.Length(round(mean(end.moves_made for end in ends), 1), short, long)


def one_change_each() -> Iterator[tuple[str, Options]]:
    for preset, layout in product(PRESETS, CHOICES["layout"]):
        usual = configure(Options(), preset, {"layout": layout})
        for name in VARIED:
            for value in CHOICES[name]:
                options = configure(usual, None, {name: value})
                if name == "players" or options != usual:
                    yield length.key(options, name), options


def write(rounds: int) -> None:
    lines = [
        f'  "{key}": {msgspec.json.format(msgspec.json.encode(simulate(options, rounds)), indent=0).decode()}'
        for key, options in one_change_each()
    ]
    length.FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def check(rounds: int, tables: int) -> None:
    chance, errors = Random(1), []
    for _ in range(tables):
        options = house_rules(chance, rounds=None)
        said, found = length.length_of(options), simulate(options, rounds, first_seed=1_000_000)
        said_moves, found_moves = (each.moves * each.rounds_to(options.target) for each in (said, found))
        errors.append(abs(said_moves / found_moves - 1))
    print(f"Error in a game's moves, over {tables} random sets of rules:", end=" ")
    print(f"median {median(errors):.0%}, worst {max(errors):.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lengths", description=__doc__)
    parser.add_argument("--rounds", type=int, default=400, help="for each set of rules")
    parser.add_argument("--check", type=int, metavar="TABLES", help="compare, and write nothing")
    arguments = parser.parse_args()
    if arguments.check:
        check(arguments.rounds, arguments.check)
    else:
        write(arguments.rounds)
