"""What is counted and logged about a table's steps. Nothing here may name a card or a person."""

import logging

from prometheus_client import Counter, Histogram

from game.table.state import Table
from realtime.metrics import SECONDS

logger = logging.getLogger("game.tables")

MOVES = Counter("swipe_moves", "Moves committed, by people and robots.")
PHASES = Counter("swipe_phases", "Tables entering a phase: playing is a deal.", ["phase"])
CONFLICTS = Counter("swipe_commit_conflicts", "Steps taken again because another process got in first.")
COMMITS = Histogram(
    "swipe_commit_seconds", "From a step until it is on disk, queueing included.", buckets=SECONDS
)


def note_step(before: Table, after: Table, commit_seconds: float) -> None:
    COMMITS.observe(commit_seconds)
    if after.move != before.move:
        MOVES.inc()
    if after.phase != before.phase or not before.version:
        PHASES.labels(after.phase).inc()
        logger.info(
            "Table %s: %s (game %d, round %d, %d seated)",
            *(after.code, after.phase, after.game_number, after.game.round_number if after.game else 0),
            len(list(after.seated())),
        )
