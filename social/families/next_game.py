"""When a kept table plays next, and who is coming."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.db.models import F, Min
from django.utils import timezone

from game.models import PlayedRound

from .models import Answer, KeptGame, KeptTable, Member

LASTS = timedelta(hours=2)
WEEK = timedelta(weeks=1)
LONGEST_EVENING = timedelta(hours=6)


def _first(table: KeptTable) -> datetime | None:
    if table.next_date is None or table.next_time is None:
        return None
    return datetime.combine(table.next_date, table.next_time, ZoneInfo(table.zone))


def games_after(table: KeptTable, moment: datetime) -> Iterator[datetime]:
    """The times that are set, in the table's zone. A weekly game's never end."""
    if first := _first(table):
        # Adding to a time in a zone goes by its clocks, and so follows daylight saving.
        weeks = count(max(0, (moment - first) // WEEK - 1)) if table.weekly else [0]
        yield from (at for at in (first + WEEK * each for each in weeks) if at.astimezone(UTC) > moment)


def next_at(table: KeptTable) -> datetime | None:
    """A game that has begun stays the next one for a while, for latecomers, unless it has a result."""
    now = timezone.now()
    at = next(games_after(table, now - LASTS), None)
    if at and at <= now and (last := _last_game(table)) and last.played_at >= at:
        return next(games_after(table, now), None)
    return at


def _last_game(table: KeptTable) -> KeptGame | None:
    return table.games.filter(is_struck=False).order_by("-pk").first()


def set_next(table: KeptTable, day: date | None, at: time | None, *, weekly: bool) -> None:
    KeptTable.objects.filter(pk=table.pk).update(
        next_date=day, next_time=at, weekly=weekly, next_changes=F("next_changes") + 1
    )


def skip(table: KeptTable, at: datetime) -> None:
    """Leaves out the weekly game at this time, which is the next one."""
    set_next(table, at.date() + WEEK, table.next_time, weekly=True)


def same_time_next_week(table: KeptTable) -> datetime | None:
    """A week on from the latest evening's start. None if that is past, or if another game is set.

    The start is the time that was set for the evening, or else the half hour in which play began.
    """
    last = _last_game(table)
    if last is None or next_at(table):
        return None
    since = last.played_at - LONGEST_EVENING
    start = next(games_after(table, since), None)
    if start is None or start > last.played_at:
        rounds = PlayedRound.objects.filter(game__kept__table=table, game__kept__played_at__gt=since)
        began = rounds.filter(ended_at__gt=since).aggregate(first=Min("ended_at"))["first"] or last.played_at
        start = began.astimezone(ZoneInfo(table.zone))
        start = start.replace(minute=start.minute // 30 * 30, second=0, microsecond=0)
    return start + WEEK if start + WEEK > timezone.now() else None


def answer(member: Member, game_at: datetime, *, is_in: bool) -> None:
    Answer.objects.update_or_create(member=member, defaults={"game_at": game_at, "is_in": is_in})


def answers(table: KeptTable, at: datetime) -> dict[str, bool]:
    """Whether each member who has answered for this game is coming, by member id."""
    return dict(Answer.objects.filter(member__table=table, game_at=at).values_list("member", "is_in"))
