"""What one table's players were shown, written down as it happened."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Frame = dict[str, Any]
MOVE_EVENTS = {"play", "flip", "pick_up", "swipe", "out"}


class Round(NamedTuple):
    moves: range
    """The table's counter after each of them."""
    points: list[int]
    out: int


@dataclass
class Ledger:
    events: dict[int, list[Frame]] = field(default_factory=dict)
    """By the table's counter after the move, like `sent` and `lost`."""
    sent: dict[int, Frame] = field(default_factory=dict)
    lost: set[int] = field(default_factory=set)
    games: dict[str, dict[int, Round]] = field(default_factory=dict)
    finished: set[str] = field(default_factory=set)
    move: int = 0
    counted_to: int = 0
    unanswered: Counter[str] = field(default_factory=Counter)

    def see_move(self, move: int, events: list[Frame]) -> None:
        """A move told differently the second time was lost, and another made in its place."""
        events = [event for event in events if event["type"] in MOVE_EVENTS]
        if events and self.events.setdefault(move, events) != events:
            self.lost.add(move)

    def see_return(self, state: Frame, seen_before: int) -> None:
        self.lost.update(range(state["move"] + 1, seen_before + 1))

    def close_round(self, state: Frame) -> bool:
        """False while some of its moves have not been seen."""
        rounds = self.games.setdefault(state["game_id"], {})
        if state["round"] not in rounds:
            moves = range(self.counted_to + 1, state["move"] + 1)
            if any(move not in self.events for move in moves):
                return False
            rounds[state["round"]] = Round(moves, state["result"]["points"], state["result"]["out"])
            self.counted_to = state["move"]
        if state["phase"] == "game_over":
            self.finished.add(state["game_id"])
        return True
