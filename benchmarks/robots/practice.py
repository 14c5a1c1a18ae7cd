"""Plays practice rounds on the real engine, and gathers the policy gradient that the tuner follows."""

from collections.abc import Iterable
from itertools import islice
from math import exp
from operator import mul
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.engine.moves import Move
from game.engine.options import Options
from game.engine.scoring import points
from game.engine.view import SeatView
from game.robots import expert, yardstick
from game.robots.candidates import candidates
from game.robots.counting import Count
from game.robots.weights import Weights, weights_now

from .rounds import Player, positions

REPLAYS = 6
LONGEST_ROUND = 500
# What a point scored by the others is worth, against a point of one's own.
RIVALRY = 0.3

Vector = list[float]
"""A number for each weight: the features in the table's order, and each one's five numbers in turn."""


class Deal(NamedTuple):
    options: Options
    seed: int
    against_itself: bool


class Replay(NamedTuple):
    cost: float
    advantage: float
    """How much lower its cost was than the mean of the same deal's replays."""
    slope: Vector
    """The gradient of the log chance of the moves that were drawn."""


class Learner:
    """Expert, but it draws its move by the softmax of the scores, so that it tries the others too."""

    def __init__(self, weights: Weights, random: Random) -> None:
        self._weights, self._random = weights, random
        self.slope = [0.0] * sum(map(len, weights.values()))

    def __call__(self, view: SeatView) -> Move:
        moves = candidates(view)
        if len(moves) == 1:
            return moves[0]
        count = Count(view)
        now = weights_now(self._weights, count.weight_factors)
        found = [expert.expected_features(view, count, move) for move in moves]
        scores = [expert.score(now, features) for features in found]
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        [drawn] = self._random.choices(range(len(moves)), odds)
        total = sum(odds)
        for row, name in enumerate(self._weights):
            surprise = found[drawn][name] - dot(odds, (features[name] for features in found)) / total
            for place, mood in enumerate(count.weight_factors, start=row * len(count.weight_factors)):
                self.slope[place] += mood * surprise
        return moves[drawn]


def practise(weights: Weights, deal: Deal) -> list[Replay]:
    """Each replay is judged against the others of its deal, which takes out the luck of the cards."""
    random = Random(f"moves {deal.seed}")
    learners = [Learner(weights, random) for _ in range(REPLAYS)]
    rival: Player = Learner(weights, random) if deal.against_itself else yardstick.choose
    costs = []
    for learner in learners:
        players: list[Player] = [learner, *[rival] * (deal.options.players - 1)]
        *_, last = islice(positions(deal.options, players, deal.seed), LONGEST_ROUND)
        own, *others = (points(deal.options, holding.cards) for holding in last.holdings)
        costs.append(own - RIVALRY * fmean(others))
    mean = fmean(costs)
    return [Replay(cost, mean - cost, each.slope) for cost, each in zip(costs, learners, strict=True)]


def dot(a: Iterable[float], b: Iterable[float]) -> float:
    return float(sum(map(mul, a, b)))
