"""Seats one robot against a table of rivals for many seeded rounds."""

from functools import partial
from math import sqrt
from statistics import fmean, quantiles, stdev
from time import perf_counter, thread_time

from msgspec import Struct

from game import robots
from game.engine.moves import Move
from game.engine.options import Options
from game.engine.scoring import points
from game.engine.view import SeatView
from game.robots import yardstick

from .rounds import Player, play_round

PLAYERS: dict[str, Player] = {
    "yardstick": yardstick.choose,
    "easy": partial(robots.choose, level="easy"),
    "standard": partial(robots.choose, level="standard"),
    "expert": partial(robots.choose, level="expert"),
}
Z_95 = 1.96


class Estimate(Struct, frozen=True):
    value: float
    margin: float
    """Half of the 95% confidence interval."""


class Timing(Struct, frozen=True):
    p50: float
    p99: float


class Match(Struct, frozen=True):
    ratio: Estimate
    """The robot's mean points over its rivals'."""
    points: float
    went_out: Estimate
    cpu_ms: Timing
    wall_ms: Timing


def play_match(options: Options, player: Player, rival: Player, seeds: range) -> Match:
    cpu: list[float] = []
    wall: list[float] = []

    def timed(view: SeatView) -> Move:
        cpu_start, wall_start = thread_time(), perf_counter()
        move = player(view)
        cpu.append(thread_time() - cpu_start)
        wall.append(perf_counter() - wall_start)
        return move

    own, theirs, went_out = [], [], []
    for seed in seeds:
        round = play_round(options, [timed, *[rival] * (options.players - 1)], seed)
        scores = [points(options, holding.cards) for holding in round.holdings]
        own.append(scores[0])
        theirs.append(fmean(scores[1:]))
        went_out.append(float(round.out == 0))
    ratio = fmean(own) / fmean(theirs)
    # The delta method, by round, since the points of one round depend on each other.
    residuals = [(ours - ratio * rivals) / fmean(theirs) for ours, rivals in zip(own, theirs, strict=True)]
    return Match(
        Estimate(ratio, margin(residuals)),
        fmean(own),
        Estimate(fmean(went_out), margin(went_out)),
        _timing(cpu),
        _timing(wall),
    )


def margin(samples: list[float]) -> float:
    return Z_95 * stdev(samples) / sqrt(len(samples))


def _timing(seconds: list[float]) -> Timing:
    percentiles = quantiles(seconds, n=100, method="inclusive")
    return Timing(1000 * percentiles[49], 1000 * percentiles[98])
