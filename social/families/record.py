"""Puts games into a kept table's record, and strikes them from it."""

from collections.abc import Mapping
from datetime import datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from game.keeper.sheet import Scores
from game.models import GameResult, PlayedGame, RoundResult
from game.table.state import PastGame

from . import members, standings
from .models import KeptGame, KeptTable, Member, Score


def games_of(table: KeptTable) -> QuerySet[KeptGame]:
    """Latest first, each with its scores by seat."""
    scores = Score.objects.select_related("member__user").order_by("seat")
    return table.games.order_by("-pk").prefetch_related(Prefetch("scores", scores))


def _when(table: KeptTable, played_at: datetime) -> dict[str, object]:
    local = played_at.astimezone(ZoneInfo(table.zone))
    return {"played_at": played_at, "year": local.year, "month": local.month}


def take_in(table: KeptTable, game: PastGame, member_by_peer: Mapping[str, str]) -> None:
    """Call it in the transaction that stores the game's end, or the table's keeping."""
    points = RoundResult.objects.filter(round__game=game.id).order_by("round__number", "seat")
    by_round = groupby(points.values_list("round__number", "points"), key=lambda row: row[0])
    sheet = [[each for _, each in rows] for _, rows in by_round]
    ended_at = PlayedGame.objects.get(pk=game.id).ended_at or timezone.now()
    kept = table.games.create(key=game.id, sheet=sheet, **_when(table, ended_at))
    accounts = dict(GameResult.objects.filter(game=game.id).values_list("seat", "user"))
    known = set(table.members.values_list("pk", flat=True))
    Score.objects.bulk_create(
        Score(
            game=kept,
            seat=seat,
            member_id=member
            if (member := each.member or member_by_peer.get(each.peer or "")) in known
            else None,
            user_id=accounts.get(seat),
            name=each.name,
            peer=each.peer or "",
            is_robot=each.is_robot,
            total=each.total,
            won=each.won,
            rounds=each.rounds,
            points=each.points,
            outs=each.outs,
            worst_round=each.worst_round,
            biggest_pick_up=each.biggest_pick_up,
        )
        for seat, each in enumerate(game.entrants)
    )


def save_sheet(table: KeptTable, key: str, scores: Scores, players: list[Member | None]) -> KeptGame:
    """An evening with real cards. The same sheet saved again corrects its game."""
    sheet = [[cell.points for cell in row.cells] for row in scores.rows[: scores.counted]]
    with members.holding(table.code):
        kept, _ = table.games.get_or_create(
            key=key, real_cards=True, defaults={"sheet": sheet, **_when(table, timezone.now())}
        )
        kept.sheet = sheet
        kept.save(update_fields=["sheet"])
        kept.scores.all().delete()
        for seat, member in enumerate(players):
            # As at a table, a game counts for those who are there at its end.
            own = [points for row in sheet if (points := row[seat]) is not None and seat in scores.playing]
            kept.scores.create(
                seat=seat,
                member=member,
                name=scores.names[seat],
                total=scores.totals[seat],
                won=seat in scores.winners,
                rounds=len(own),
                points=sum(own),
                outs=own.count(0),
                worst_round=max(own, default=0),
            )
        standings.recount(table)
    return kept


def strike(game: KeptGame, is_struck: bool) -> None:
    with members.holding(game.table_id):
        game.is_struck = is_struck
        game.save(update_fields=["is_struck"])
        standings.recount(game.table)
