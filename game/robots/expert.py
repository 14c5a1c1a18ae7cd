"""Expert counts the cards, and makes the move whose prospects score best."""

from collections import defaultdict

from game.engine.moves import Move, Play
from game.engine.view import SeatView

from .candidates import candidates
from .counting import Count
from .features import Features, features, is_sure_to_go_out
from .prospects import prospects
from .weights import weights_for, weights_now


def choose(view: SeatView) -> Move:
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0]
    count = Count(view)
    weights = weights_now(weights_for(view.options), count.moods)

    def worth(move: Move) -> tuple[bool, float]:
        found = expected_features(view, count, move)
        # A certain win beats any score. Among such moves, the one that plays most cards ends soonest.
        if found["sure_out"] and is_certain_win(view, count, move):
            return True, len(move.hand) + len(move.table) if isinstance(move, Play) else 0
        return False, score(weights, found)

    return max(moves, key=worth)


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
