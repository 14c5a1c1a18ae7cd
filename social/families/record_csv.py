"""A kept table's record as CSV, for programs."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from io import StringIO
from zoneinfo import ZoneInfo

from . import record
from .models import KeptTable

COLUMNS = ("date", "game", "player", "kind", "total", "won", "rounds", "round_points", "real_cards")
# Where Excel's separator is a semicolon, a cell begins after one too.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-+=@\uff0b\uff0d\uff1d\uff20])")


def as_text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)


def as_csv(table: KeptTable) -> Iterator[str]:
    """A row for each seat of each game, earliest first. The byte order mark tells Excel that it is UTF-8."""
    yield "\ufeff" + _lines([COLUMNS])
    zone, cell = ZoneInfo(table.zone), cache(as_text)
    games = table.games.filter(is_struck=False).order_by("pk")
    for game, scores in record.with_scores(table, games.iterator(record.GAMES_AT_ONCE)):
        date = f"{game.played_at.astimezone(zone):%Y-%m-%d %H:%M}"
        yield _lines(
            (
                date,
                game.pk,
                cell(str(score)),
                "robot" if score.is_robot else "member" if score.member else "visitor",
                score.total,
                int(score.won),
                len(game.sheet),
                " | ".join(["x" if row[score.seat] is None else str(row[score.seat]) for row in game.sheet]),
                int(game.real_cards),
            )
            for score in scores
        )


def _lines(rows: Iterable[Iterable[object]]) -> str:
    out = StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()
