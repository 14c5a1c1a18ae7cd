"""Next game, across changes of the clocks, and its calendar feed."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.fromisoformat(moment))

    set_to("2027-02-20T12:00Z")
    return set_to


def plan(family, **changes):
    fields = {"day": "2027-02-21", "time": "19:00", "zone": "America/New_York", "weekly": "on"} | changes
    return family.post("Ann", "next/", **{name: value for name, value in fields.items() if value})


def feed(family):
    answer = family.browser("calendar").get(family.api("Bob").json()["calendar"])
    return Calendar.from_ical(answer.content)


@pytest.mark.parametrize(
    ("now", "in_london", "in_tokyo"),
    [
        ("2027-03-05T12:00Z", "Mar 08 00:00", "Mar 08 09:00"),
        ("2027-03-08T01:59Z", "Mar 08 00:00", "Mar 08 09:00"),
        ("2027-03-08T02:00Z", "Mar 14 23:00", "Mar 15 08:00"),
        ("2027-03-27T12:00Z", "Mar 29 00:00", "Mar 29 08:00"),
        ("2027-10-30T12:00Z", "Oct 31 23:00", "Nov 01 08:00"),
        ("2027-11-06T12:00Z", "Nov 08 00:00", "Nov 08 09:00"),
    ],
)
def test_a_weekly_game_stays_at_seven_in_new_york_in_the_page_and_the_feed(
    family, clock, now, in_london, in_tokyo
):
    plan(family)
    clock(now)
    at = datetime.fromisoformat(family.api("Bob").json()["next"])
    seen = [f"{at.astimezone(ZoneInfo(zone)):%b %d %H:%M}" for zone in ("Europe/London", "Asia/Tokyo")]
    assert (at.hour, seen) == (19, [in_london, in_tokyo])

    calendar = feed(family)
    [event], [zone] = calendar.events, calendar.timezones
    # By the feed's own account of the clock changes, as a calendar that knows no zones would read it.
    start = event.start.replace(tzinfo=zone.to_tz(lookup_tzid=False))
    coming = rrulestr(event["rrule"].to_ical().decode(), dtstart=start).after(at - timedelta(days=1))
    assert coming.astimezone(UTC) == at


def test_the_feed_has_a_reminder_keeps_names_as_text_and_follows_changes(family, clock):
    assert feed(family).events == []
    plan(family)
    [first] = feed(family).events
    assert [alarm["trigger"].dt for alarm in first.walk("VALARM")] == [timedelta(minutes=-30)]
    family.post("Ann", "name/", name="Cartes; à \\n END:VEVENT,")
    plan(family, time="20:15", weekly="", zone="UTC")
    [second] = feed(family).events
    assert (second["uid"], second["sequence"] > first["sequence"]) == (first["uid"], True)
    assert (second.start, "rrule" in second) == (datetime(2027, 2, 21, 20, 15, tzinfo=UTC), False)
    assert second["summary"] == "Cards: Cartes; à \\n END:VEVENT,"
    plan(family, cancel="yes")
    assert (feed(family).events, family.api("Bob").json()["next"]) == ([], None)


def test_answers_are_for_one_evening(family, clock):
    def answers():
        context = family.get("Ann", "home/").context
        return [[member.name for member in context[kind]] for kind in ("coming", "not_coming")]

    plan(family)
    at = family.api("Bob").json()["next"]
    for who, answer in ("Bob", "out"), ("Bob", "in"), ("Cy", "out"):
        family.post(who, "answer/", game_at=at, answer=answer)
    assert answers() == [["Bob"], ["Cy"]]
    clock("2027-02-23T12:00Z")
    family.post("Cy", "answer/", game_at=at, answer="in")
    assert answers() == [[], []]


@pytest.mark.parametrize(
    "bad",
    [
        {"day": "2027-02-30"},
        {"day": "9999-12-31"},
        {"time": ""},
        {"zone": "../etc"},
        {"day": "2027-02-19", "weekly": ""},
    ],
)
def test_a_bad_time_is_refused_and_the_old_one_stands(family, clock, bad):
    plan(family)
    assert plan(family, **bad).status_code == 400
    assert family.api("Bob").json()["next"] == "2027-02-21T19:00:00-05:00"
