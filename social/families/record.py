"""A kept table's record: its games with their scores, and putting them in or striking them out."""

import secrets
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby, islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext

from game.models import GameResult, PlayedGame, Player, RoundResult
from game.players import passes
from game.score_keeper.sheet import Scores
from game.store import results, tables
from game.table.errors import RateLimited
from game.table.play.finished import SeatResult
from realtime.limits import Allowance

from . import standings
from .models import KeptGame, KeptTable, Member

MOST_SHEETS = 2000
SHEETS = Allowance("score-sheets", 60, 3600)
GAMES_AT_ONCE = 200


class Score(NamedTuple):
    seat: int
    name: str
    """Empty for someone who has been erased."""
    member: str | None
    is_robot: bool
    total: int
    won: bool
    has_left: bool = False
    """Whether they dropped out of a game with real cards, which leaves them a total that cannot win."""

    @property
    def order(self) -> tuple[bool, int]:
        return self.has_left, self.total

    def __str__(self) -> str:
        return self.name or gettext("A former player")


class Scored(NamedTuple):
    game: KeptGame
    scores: list[Score]

    @property
    def starts(self) -> list[int | None]:
        """What each latecomer to a live game began on. Empty if there were none."""
        sheet = self.game.sheet
        if self.game.real_cards or not any(None in row for row in sheet):
            return []
        return [
            each.total - sum(row[each.seat] or 0 for row in sheet) if sheet[0][each.seat] is None else None
            for each in self.scores
        ]

    def given(self, score: Score) -> int | None:
        """The part of a total that stands in for missed rounds. None for someone who missed none."""
        points = [row[score.seat] for row in self.game.sheet]
        return score.total - sum(filter(None, points)) if None in points else None

    @property
    def for_missed_rounds(self) -> list[int | None]:
        """With real cards, what each player was given. Empty if nobody was given anything."""
        given = [self.given(score) or None for score in self.scores]
        return given if self.game.real_cards and any(given) else []


def with_scores(table: KeptTable, games: Iterable[KeptGame]) -> Iterator[Scored]:
    members = {player: (name, pk) for player, name, pk in table.members.values_list("player", "name", "pk")}
    remaining = iter(games)
    while some := list(islice(remaining, GAMES_AT_ONCE)):
        scores: dict[str, list[Score]] = {game.played_id: [] for game in some}
        real = {game.played_id for game in some if game.real_cards}
        rows = GameResult.objects.filter(game__in=scores).order_by("seat")
        for game, seat, player, account, guest, robot, is_robot, total, won, rounds in rows.values_list(
            "game", "seat", "player", "player__user__username", "player__guest_name", "robot_name", "robot",
            "total", "won", "rounds",
        ):  # fmt: skip
            name, member = members.get(player) or (account or guest or robot, None)
            scores[game].append(Score(seat, name, member, is_robot, total, won, game in real and not rounds))
        yield from (Scored(game, scores[game.played_id]) for game in some)


def _when(table: KeptTable, played_at: datetime) -> dict[str, object]:
    local = played_at.astimezone(ZoneInfo(table.zone))
    return {"played_at": played_at, "year": local.year, "month": local.month}


def add_game(table: KeptTable, game_id: str) -> None:
    """Adds a game to the record. Call it in the transaction that ends the game or keeps the table."""
    points = RoundResult.objects.filter(round__game=game_id).order_by("round__number", "seat")
    by_round = groupby(points.values_list("round__number", "points"), key=lambda row: row[0])
    played = PlayedGame.objects.get(pk=game_id)
    seats = played.results.count()
    rounds = ([each for _, each in rows] for _, rows in by_round)
    sheet = [[*points, *[None] * (seats - len(points))] for points in rounds]
    table.games.create(
        key=game_id, played=played, sheet=sheet, **_when(table, played.ended_at or timezone.now())
    )
    standings.note_change(table.code)


def count_a_saving(table: KeptTable) -> None:
    if not SHEETS.take(table.code):
        raise RateLimited("saving_too_fast")


def save_sheet(table: KeptTable, key: str, scores: Scores, players: list[Member | None]) -> KeptGame:
    """Adds a game with real cards to the record, or corrects it if saved before. Raises a Refusal."""
    count_a_saving(table)
    rows = scores.rows[: scores.counted]
    played = {seat: member for seat, member in enumerate(players) if any(seat in row.seats for row in rows)}
    with tables.row_lock(table.code):
        kept = table.games.filter(key=key, real_cards=True).first() or _new_sheet(table, key)
        kept.sheet = [[row.cells[seat].points for seat in played] for row in rows]
        kept.save()
        earlier = GameResult.objects.filter(game=kept.played_id)
        visitors = list(earlier.values_list("player", flat=True))
        earlier.delete()
        passes.forget_unused(pk__in=visitors, passes=None)
        seats = [
            SeatResult(
                (member.player if member else Player.objects.create(guest_name=scores.names[seat])).player_id,
                "",
                scores.totals[seat],
                seat in scores.winners,
                # As at a table, a game counts for those who are there at its end.
                tuple(
                    row.cells[seat].points or 0
                    for row in rows
                    if seat in row.seats and seat in scores.playing
                ),
            )
            for seat, member in played.items()
        ]
        GameResult.objects.bulk_create(results.game_results(kept.played_id, seats))
        standings.note_change(table.code)
    return kept


def _new_sheet(table: KeptTable, key: str) -> KeptGame:
    if table.games.filter(real_cards=True).count() >= MOST_SHEETS:
        raise RateLimited("too_many_sheets", most=MOST_SHEETS)
    now = timezone.now()
    played = PlayedGame.objects.create(
        id=secrets.token_hex(16), kind=PlayedGame.Kind.REAL_CARDS, table=table.code, options={}, ended_at=now
    )
    return KeptGame(table=table, key=key, played=played, real_cards=True, **_when(table, now))


def strike(game: KeptGame, is_struck: bool) -> None:
    game.is_struck = is_struck
    game.save(update_fields=["is_struck"])
    standings.note_change(game.table_id)
