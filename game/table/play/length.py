"""About how long a game takes. `make game-lengths` simulates the figures in lengths.json."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.engine.options import PRESETS, Options

from .house_rules import house_rules
from .pace import BETWEEN_ROUNDS_SECONDS, PERSON_SECONDS, ROBOT_SECONDS

FILE = Path(__file__).with_name("lengths.json")


class Length(msgspec.Struct, frozen=True, array_like=True):
    moves: float
    """The average number of moves in a round."""
    rounds_to_100: float
    rounds_to_500: float

    def rounds_to(self, target: int) -> float:
        return self.rounds_to_100 + (self.rounds_to_500 - self.rounds_to_100) * (target - 100) / 400


@cache
def _simulated() -> dict[str, Length]:
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, Length])


def key(options: Options, name: str) -> str:
    """The key in lengths.json for this preset and layout, with the option `name` changed."""
    return f"{options.preset} {options.layout} {name} {getattr(options, name)}"


def _changes(options: Options) -> Iterator[Length]:
    for name in ("players", *house_rules(options)):
        is_moot = (name == "ten_points" and not options.tens_swipe) or (
            name == "wild_points" and not options.wilds
        )
        if not is_moot and (length := _simulated().get(key(options, name))):
            yield length


def length_of(options: Options) -> Length:
    """Estimates a game's length, assuming that each option scales it as it did when simulated alone."""
    usual = _simulated()[key(replace(options, players=PRESETS[options.preset].players), "players")]
    moves, short, long = usual.moves, usual.rounds_to_100, usual.rounds_to_500
    for changed in _changes(options):
        moves *= changed.moves / usual.moves
        short *= changed.rounds_to_100 / usual.rounds_to_100
        long *= changed.rounds_to_500 / usual.rounds_to_500
    return Length(moves, max(1, short), long)


def minutes(options: Options, people: int, pace: str) -> int:
    """Estimates the minutes, with robots in the other seats. A long game is rounded to five minutes."""
    length = length_of(options)
    rounds = options.rounds or length.rounds_to(options.target)
    a_lap = people * PERSON_SECONDS + (options.players - people) * ROBOT_SECONDS[pace]
    seconds = rounds * length.moves * a_lap / options.players + (rounds - 1) * BETWEEN_ROUNDS_SECONDS
    step = 1 if seconds < 15 * 60 else 5
    return max(1, round(seconds / 60 / step) * step)
