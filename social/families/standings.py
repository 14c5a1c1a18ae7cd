"""Standings and bests. They are counted afresh after every change, so they cannot drift.

The next reader does the counting, so that a game's end holds no lock for longer as the record grows.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import msgspec
from django.db.models import F

from game.engine import scoring
from game.models import GameResult

from .models import KeptTable

FEWEST_PEOPLE = 2
MONTHS = 12


class Standing(msgspec.Struct, array_like=True):
    member: str
    games: int = 0
    wins: int = 0
    rounds: int = 0
    points: int = 0
    wins_by_month: list[int] = msgspec.field(default_factory=lambda: [0] * MONTHS)

    @property
    def points_per_round(self) -> float:
        return scoring.divided(10 * self.points, self.rounds) / 10

    @property
    def order(self) -> tuple[int, float]:
        """Most wins first, and then the fewest points a round."""
        return -self.wins, self.points_per_round


class Best(msgspec.Struct, array_like=True):
    member: str
    figure: int
    game: int


class Standings(msgspec.Struct):
    years: dict[int, list[Standing]] = {}
    all_time: list[Standing] = []
    bests: dict[str, Best] = {}
    games: int = 0


class Played(NamedTuple):
    """What one person did in one game."""

    game_id: int
    year: int
    month: int
    member_id: str | None
    won: bool
    rounds: int
    points: int
    outs: int
    worst_round: int
    biggest_pick_up: int


def note_change(code: str) -> None:
    """Marks the standings for recounting.

    Call it in the transaction that changes the record or the members.
    """
    KeptTable.objects.filter(code=code).update(record_changes=F("record_changes") + 1)


def standings_of(table: KeptTable) -> Standings:
    if table.counted_at != table.record_changes:
        table.standings, table.counted_at = (
            msgspec.to_builtins(count(table), str_keys=True),
            table.record_changes,
        )
        unchanged = KeptTable.objects.filter(code=table.code, record_changes=table.record_changes)
        unchanged.update(standings=table.standings, counted_at=table.counted_at)
    return msgspec.convert(table.standings, Standings, str_keys=True)


def count(table: KeptTable, year: int | None = None, before_game: int | None = None) -> Standings:
    result = Standings()
    years: dict[int, dict[str, Standing]] = {}
    all_time: dict[str, Standing] = {}
    streaks: dict[str, int] = {}
    for rows in games_that_count(table, year, before_game):
        result.games += 1
        for member, row in rows.items():
            for standings in years.setdefault(row.year, {}), all_time:
                _add(standings.get(member) or standings.setdefault(member, Standing(member)), row)
            streaks[member] = streaks.get(member, 0) + 1 if row.won else 0
            for name, figure in (
                ("streak", streaks[member]),
                ("pick_up", row.biggest_pick_up),
                ("outs", row.outs),
                ("worst_round", row.worst_round),
            ):
                if figure > (result.bests[name].figure if name in result.bests else 0):
                    result.bests[name] = Best(member, figure, row.game_id)
    result.years = {
        each: sorted(standings.values(), key=lambda s: s.order) for each, standings in years.items()
    }
    result.all_time = sorted(all_time.values(), key=lambda s: s.order)
    return result


def places(standings: list[Standing]) -> dict[str, int]:
    """Each member's place, by member id. Those who are level share a place."""
    return {each.member: 1 + sum(other.order < each.order for other in standings) for each in standings}


def games_that_count(
    table: KeptTable, year: int | None, before_game: int | None = None
) -> Iterator[dict[str, Played]]:
    member_of = dict(table.members.values_list("player", "pk"))
    left_after = dict(table.members.filter(is_current=False).values_list("pk", "left_after_game"))
    scores = GameResult.objects.filter(
        game__kept__table=table, game__kept__is_struck=False, robot=False, rounds__gt=0
    )
    scores = scores.filter(game__kept__year=year) if year else scores
    scores = scores.filter(game__kept__lt=before_game) if before_game else scores
    listed = scores.order_by("game__kept", "-total", "won").values_list(
        "game__kept", "game__kept__year", "game__kept__month", "player", *Played._fields[4:]
    )
    every_row = (Played._make((*row[:3], member_of.get(row[3]), *row[4:])) for row in listed)
    for _, same_game in groupby(every_row, key=lambda row: row.game_id):
        rows = list(same_game)
        # After a merge a member may have had two seats. The better one, which comes last, counts.
        members = {row.member_id: row for row in rows if row.member_id}
        if len(members) + sum(row.member_id is None for row in rows) >= FEWEST_PEOPLE:
            yield {
                key: row for key, row in members.items() if row.game_id <= left_after.get(key, row.game_id)
            }


def _add(standing: Standing, row: Played) -> None:
    standing.games += 1
    standing.wins += row.won
    standing.rounds += row.rounds
    standing.points += row.points
    standing.wins_by_month[row.month - 1] += row.won
