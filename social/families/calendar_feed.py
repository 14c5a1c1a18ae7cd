"""A kept table's games as a calendar.

Each is an event of its own, in UTC, since calendar programs disagree on how to read a zone's clock changes.
"""

from datetime import UTC, datetime, timedelta
from itertools import takewhile

from django.utils import timezone
from django.utils.translation import gettext
from icalendar import Alarm, Calendar, Event, Timezone

from . import next_game
from .forms import FURTHEST_AHEAD
from .models import KeptTable

REMINDER = timedelta(minutes=30)
REFRESH = timedelta(hours=6)
FURTHEST_BACK = timedelta(weeks=4)


def feed(table: KeptTable, link: str) -> bytes:
    calendar, now = Calendar(), timezone.now()
    calendar.add("prodid", "-//Swipe//Next game//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", table.name)
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    games = next_game.games_after(table, now - FURTHEST_BACK)
    for at in takewhile(lambda at: not table.weekly or at < now + FURTHEST_AHEAD, games):
        calendar.add_component(_event(table, at, link))
    if not calendar.subcomponents:
        # A calendar must hold at least one component.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())


def _event(table: KeptTable, at: datetime, link: str) -> Event:
    summary = gettext("Cards: %(table)s") % {"table": table.name}
    event, reminder = Event(), Alarm()
    # An id outlasts a new time, or a new day in the same week, so that the event moves and is not doubled.
    week = f"-{at:%G-%V}" if table.weekly else ""
    event.add("uid", f"swipe-{table.code}-{int(table.kept_at.timestamp())}{week}")
    event.add("sequence", table.next_changes)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", at.astimezone(UTC))
    event.add("duration", next_game.LASTS)
    event.add("summary", summary)
    event.add("description", link)
    event.add("url", link)
    reminder.add("action", "DISPLAY")
    reminder.add("description", summary)
    reminder.add("trigger", -REMINDER)
    event.add_component(reminder)
    return event
