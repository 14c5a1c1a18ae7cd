"""The lobby's `plan`."""

from functools import lru_cache

from msgspec.structs import replace

from game.engine.options import CHOICES, Options
from game.table.play import length
from game.table.play.house_rules import house_rules
from game.table.play.pace import PERSON_SECONDS
from game.table.state import Pace

from .outgoing import Plan, TargetMinutes

ROUND_TARGETS = [target for target in CHOICES["target"][::100] if isinstance(target, int)]


@lru_cache(256)
def plan(options: Options, people: int, pace: Pace) -> Plan:
    targets = [
        TargetMinutes(target, length.minutes(replace(options, target=target, rounds=None), people, pace))
        for target in sorted({*ROUND_TARGETS, options.target})
    ]
    return Plan(house_rules(options), length.minutes(options, people, pace), targets, PERSON_SECONDS)
