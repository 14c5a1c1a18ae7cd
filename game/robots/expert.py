"""Expert counts the cards, and makes the move whose prospects score best."""

from collections import defaultdict
from typing import NamedTuple

from game.engine.moves import Move, Play
from game.engine.view import SeatView

from .candidates import candidates
from .counting import Count
from .features import Features, features, is_sure_to_go_out
from .prospects import prospects
from .weights import weights_for, weights_now


class Worth(NamedTuple):
    """How good a move is. As a tuple, it sorts a certain win above any score."""

    wins: bool
    score: float


class Expert:
    """Scores the moves of one position."""

    def __init__(self, view: SeatView) -> None:
        self.view, self.count = view, Count(view)
        self.weights = weights_now(weights_for(view.options), self.count.weight_factors)

    def worth(self, move: Move) -> Worth:
        found = expected_features(self.view, self.count, move)
        if found["sure_out"] and is_certain_win(self.view, self.count, move):
            # Among such moves, the one that plays most cards ends soonest.
            return Worth(True, len(move.hand) + len(move.table) if isinstance(move, Play) else 0)
        return Worth(False, score(self.weights, found))

    def best_two(self) -> tuple[Move, Move | None]:
        """The best move and the next best. A move that scores the same as the best is skipped if possible."""
        moves = candidates(self.view)
        if len(moves) == 1:
            return moves[0], None
        worths = {move: self.worth(move) for move in moves}
        best, *others = sorted(moves, key=worths.__getitem__, reverse=True)
        return best, next((move for move in others if worths[move] < worths[best]), others[0])


def choose(view: SeatView) -> Move:
    return Expert(view).best_two()[0]


def score(weights: dict[str, float], found: Features) -> float:
    return sum(weights[name] * value for name, value in found.items())


def expected_features(view: SeatView, count: Count, move: Move) -> Features:
    expected: Features = defaultdict(float)
    for chance, prospect in prospects(view, count, move):
        for name, value in features(count, prospect).items():
            expected[name] += chance * value
    return expected


def is_certain_win(view: SeatView, count: Count, move: Move) -> bool:
    return all(is_sure_to_go_out(view.options, prospect) for _, prospect in prospects(view, count, move))
