"""A kept table's games are dated in its own time zone, which comes from an organiser's browser."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.table import commands
from social.families.models import KeptTable
from tests.support.family import Family

NEW_YORK = "America/New_York"


@pytest.fixture(autouse=True)
def new_years_eve(clock):
    clock("2026-12-31T20:00-05:00")


def dates(family):
    """The year of the standings, and the date in the CSV, which the table's page must share."""
    csv = family.get("Bob", "record.csv").getvalue().decode()
    page, date = family.get("Bob", "home/"), csv.splitlines()[1][:13]
    assert f'datetime="{date.replace(" ", "T")}:00:00" shown="date"' in page.text
    return page.context["year"], date


@pytest.mark.parametrize(
    ("zone", "dated"),
    [(NEW_YORK, (2026, "2026-12-31 20")), ("", (2027, "2027-01-01 01")), ("../etc", (2027, "2027-01-01 01"))],
)
def test_the_keepers_browser_dates_even_the_games_before_it_was_kept(db, zone, dated):
    family = Family("Ann", "Bob")
    family.game_won_by("Bob")
    family.ask("Ann", commands.Keep("Sunday cards", zone))
    assert (dates(family), family.kept.is_zone_known) == (dated, zone == NEW_YORK)


def test_a_table_with_no_zone_takes_its_organisers_once_and_its_dates_follow(family):
    def is_asked(who):
        pages = "/", *(f"/t/{family.code}/{page}" for page in ("", "home/"))
        return {"<give-zone" in family.browser(who).get(page).text for page in pages}

    family.game_won_by("Bob")
    assert (is_asked("Ann"), is_asked("Bob"), dates(family)) == ({True}, {False}, (2027, "2027-01-01 01"))
    assert family.post("Bob", "zone/", zone="Asia/Tokyo").status_code == 403
    for zone in "Nowhere", NEW_YORK, "Asia/Tokyo":
        family.post("Ann", "zone/", zone=zone)
    assert (is_asked("Ann"), dates(family)) == ({False}, (2026, "2026-12-31 20"))
    family.post("Ann", "next/", day="2027-01-03", time="19:00", zone="Asia/Tokyo", weekly="on")
    assert dates(family) == (2027, "2027-01-01 10")


def test_a_game_that_was_set_before_the_zone_came_stays_at_its_moment(family):
    family.game_won_by("Bob")
    family.post("Ann", "next/same/")
    family.post("Ann", "zone/", zone=NEW_YORK)
    assert family.api("Bob").json()["next"] == "2027-01-07T20:00:00-05:00"


def test_an_upgrade_dates_earlier_games_by_the_zone_that_a_table_already_had(family):
    family.game_won_by("Bob")
    assert dates(family)[0] == 2027
    KeptTable.objects.update(zone=NEW_YORK)
    migration = import_module("social.families.migrations.0006_known_zones")
    migration.date_games_by_the_tables_zone(apps, SimpleNamespace(connection=connection))
    assert (dates(family), family.kept.is_zone_known) == ((2026, "2026-12-31 20"), True)
