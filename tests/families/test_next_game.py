"""Next game, across changes of the clocks, and its calendar feed."""

import json
import subprocess
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils.html import strip_tags
from icalendar import Calendar

from tests.support.programs import ROOT, need


def plan(family, **changes):
    fields = {"day": "2027-02-21", "time": "19:00", "zone": "America/New_York", "weekly": "on"} | changes
    return family.post("Ann", "next/", **{name: value for name, value in fields.items() if value})


def fetch_feed(family):
    return family.browser("calendar").get(family.api("Bob").json()["calendar"]).content


def feed(family):
    return Calendar.from_ical(fetch_feed(family))


def in_thunderbird(family):
    command = [need("node"), ROOT / "tests/support/read_calendar.js"]
    return json.loads(subprocess.check_output(command, input=fetch_feed(family)))


def next_game(family):
    return family.api("Bob").json()["next"]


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
    assert at.astimezone(UTC) in [event.start for event in feed(family).events]


@pytest.mark.parametrize("zone", ["America/New_York", "Europe/Paris", "Australia/Lord_Howe"])
def test_thunderbirds_parser_puts_two_years_of_games_at_the_right_hour(family, clock, zone):
    empty = in_thunderbird(family)
    assert (empty["events"], empty["components"]) == ([], 1)
    family.post("Ann", "name/", name="Cartes; à \\n END:VEVENT,")
    plan(family, zone=zone)
    events = in_thunderbird(family)["events"]
    starts = [datetime.fromisoformat(at).astimezone(ZoneInfo(zone)).replace(tzinfo=None) for at, _ in events]
    assert starts == [datetime(2027, 2, 21, 19) + timedelta(weeks=each) for each in range(105)]
    assert {title for _, title in events} == {"Cards: Cartes; à \\n END:VEVENT,"}


def test_a_weekly_games_events_move_with_it_and_a_skipped_one_goes(family, clock):
    def events():
        return {event["uid"]: event.start for event in feed(family).events}

    plan(family)
    before = events()
    plan(family, time="20:00")
    assert events() == {uid: at + timedelta(hours=1) for uid, at in before.items()}
    at = next_game(family)
    family.post("Bob", "answer/", game_at=at, answer="in")
    assert "No game on February 21?" in family.get("Ann", "home/").text
    assert family.post("Bob", "next/skip/", game_at=at).status_code == 403
    for _ in range(2):
        family.post("Ann", "next/skip/", game_at=at)
    assert next_game(family) == "2027-02-28T20:00:00-05:00"
    assert list(events()) == list(before)[1:]
    assert family.get("Ann", "home/").context["coming"] == []


@pytest.mark.parametrize(
    ("was_set", "next_week"), [("19:00", "2027-03-14T19:00:00-04:00"), ("", "2027-03-14T19:30:00-04:00")]
)
def test_same_time_next_week_is_the_time_that_was_set_or_when_play_began(family, clock, was_set, next_week):
    def offer(who):
        return strip_tags(family.get(who, "next/offer/").text).strip()

    family.post("Ann", "zone/", zone="America/New_York")
    plan(family, day="2027-03-07", time=was_set, weekly="")
    for moment in "2027-03-07T19:41-05:00", "2027-03-07T21:20-05:00":
        clock(moment)
        family.game_won_by("Bob")
    assert (offer("Ann"), offer("Bob")) == ("Same time next week", "Next game")
    assert family.post("Bob", "next/same/").status_code == 403
    for _ in range(2):
        family.post("Ann", "next/same/")
    assert (next_game(family), offer("Ann"), offer("Bob")) == (next_week, "Next game", "Next game")


def test_once_tonights_game_has_a_result_the_next_one_is_next_weeks(family, clock):
    plan(family)
    clock("2027-02-21T18:50-05:00")
    family.game_won_by("Bob")
    clock("2027-02-21T19:40-05:00")
    assert next_game(family) == "2027-02-21T19:00:00-05:00"
    family.game_won_by("Bob")
    assert next_game(family) == "2027-02-28T19:00:00-05:00"
    family.post("Ann", "next/skip/", game_at=next_game(family))
    assert next_game(family) == "2027-03-07T19:00:00-05:00"


def test_a_calendar_is_in_the_language_of_the_page_that_gave_its_address(family, clock):
    plan(family, weekly="")
    family.browser("Bob").cookies["swipe_language"] = "es"
    address = family.get("Bob", "home/").context["feed"]
    [event] = Calendar.from_ical(family.browser("calendar").get(address).content).events
    assert event["summary"] == "Cartas: Sunday cards"


def test_the_reminder_has_the_time_who_is_in_and_the_link(family, clock):
    plan(family)
    for who, answer in ("Bob", "in"), ("Cy", "out"):
        family.post(who, "answer/", game_at=next_game(family), answer=answer)
    line = strip_tags(family.get("Cy", "home/").text.split('"shared-line">')[1].split("</p>")[0])
    assert line.startswith("Next game at Sunday cards: Sunday, February 21")
    assert line.endswith(f"In so far: Bob. Can you come? http://testserver/t/{family.code}/")


def test_the_feed_has_a_reminder_keeps_names_as_text_and_follows_changes(family, clock):
    assert feed(family).events == []
    plan(family, weekly="")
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
        return [[member.name for member in context[kind]] for kind in ("coming", "not_coming", "silent")]

    plan(family)
    at = family.api("Bob").json()["next"]
    for who, answer in ("Bob", "out"), ("Bob", "in"), ("Cy", "out"):
        family.post(who, "answer/", game_at=at, answer=answer)
    assert answers() == [["Bob"], ["Cy"], ["Ann"]]
    clock("2027-02-23T12:00Z")
    family.post("Cy", "answer/", game_at=at, answer="in")
    assert answers() == [[], [], ["Ann", "Bob", "Cy"]]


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
