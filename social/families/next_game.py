"""When a kept table plays next, who is coming, and the calendar feed."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext
from icalendar import Alarm, Calendar, Event

from .models import Answer, KeptTable, Member

LASTS = timedelta(hours=2)
REMINDER = timedelta(minutes=30)
REFRESH = timedelta(hours=6)
WEEK = timedelta(weeks=1)
YEARS_OF_CLOCK_CHANGES = 10


def _first(table: KeptTable) -> datetime | None:
    if table.next_date is None or table.next_time is None:
        return None
    return datetime.combine(table.next_date, table.next_time, ZoneInfo(table.zone))


def next_at(table: KeptTable) -> datetime | None:
    """The next game's time, in the table's zone.

    A game stays the next one until it is over, for latecomers.
    """
    at, now = _first(table), timezone.now()
    if at and table.weekly:
        # Adding to a time in a zone goes by its clocks, and so follows daylight saving.
        at += WEEK * max(0, (now - at) // WEEK - 1)
        while at.astimezone(UTC) + LASTS <= now:
            at += WEEK
    return at if at and at.astimezone(UTC) + LASTS > now else None


def set_next(table: KeptTable, day: date | None, at: time | None, zone: str, *, weekly: bool) -> None:
    KeptTable.objects.filter(pk=table.pk).update(
        next_date=day, next_time=at, zone=zone, weekly=weekly, next_changes=F("next_changes") + 1
    )


def answer(member: Member, game_at: datetime, *, is_in: bool) -> None:
    Answer.objects.update_or_create(member=member, defaults={"game_at": game_at, "is_in": is_in})


def answers(table: KeptTable) -> dict[str, bool]:
    """Whether each member who has answered is coming, by member id."""
    at = next_at(table)
    return (
        dict(Answer.objects.filter(member__table=table, game_at=at).values_list("member", "is_in"))
        if at
        else {}
    )


def feed(table: KeptTable, link: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Swipe//Next game//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", table.name)
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    if first := _first(table):
        calendar.add_component(_event(table, first, link))
        last_year = max(first.year, timezone.now().year) + YEARS_OF_CLOCK_CHANGES
        calendar.add_missing_timezones(date(first.year - 1, 1, 1), date(last_year, 1, 1))
    return bytes(calendar.to_ical())


def _event(table: KeptTable, first: datetime, link: str) -> Event:
    summary = gettext("Cards: %(table)s") % {"table": table.name}
    event, reminder = Event(), Alarm()
    # The id never changes, so that a new time moves the event in people's calendars and adds no second one.
    event.add("uid", f"swipe-{table.code}-{int(table.kept_at.timestamp())}")
    event.add("sequence", table.next_changes)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", first)
    event.add("duration", LASTS)
    event.add("summary", summary)
    event.add("description", link)
    event.add("url", link)
    if table.weekly:
        event.add("rrule", {"freq": "weekly"})
    reminder.add("action", "DISPLAY")
    reminder.add("description", summary)
    reminder.add("trigger", -REMINDER)
    event.add_component(reminder)
    return event
