"""What a family can make grow is limited, and the record's length costs a game's end nothing."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.engine.errors import Refusal
from game.table import commands
from realtime.limits import Allowance
from social.families import members, record
from social.families.models import KeptGame, KeptTable, Member
from tests.families.test_record import SHEET, save_sheet
from tests.support.family import Family
from tests.support.rigging import holding


def add(family, name):
    return family.post("Ann", "members/", name=name).status_code


def test_members_are_limited_by_count_and_by_rate(family, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 4)
    monkeypatch.setattr(members, "NEW_MEMBERS", Allowance("few-members", 2, 3600))
    assert (add(family, "Di"), add(family, "Ed")) == (302, 429)
    family.manage("Di", "remove")
    assert add(family, "Ed") == 302
    family.manage("Ed", "remove")
    assert add(family, "Flo") == 429
    assert Member.objects.count() == 5


def test_former_members_make_room_unless_they_have_played(family, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS_EVER", 4)
    family.game_won_by("Bob")
    family.manage("Bob", "remove")
    assert (add(family, "Di"), add(family, "Ed")) == (302, 429)
    family.manage("Di", "remove")
    assert add(family, "Ed") == 302
    assert {member.name for member in Member.objects.all()} == {"Ann", "Bob", "Cy", "Ed"}


def test_a_member_takes_in_only_so_many_others(family, monkeypatch):
    monkeypatch.setattr(members, "MOST_MERGES", 1)
    for twin in "Bob", "Cy":
        family.manage("Ann", "merge", twin=family.member(twin).pk)
    assert {member.name for member in Member.objects.all()} == {"Ann", "Cy"}


@pytest.mark.parametrize(
    ("limit", "value", "why"),
    [
        ("MOST_TABLES_ORGANISED", 2, "too_many_kept"),
        ("KEEPINGS", Allowance("few-keepings", 1, 3600), "keeping_too_fast"),
    ],
)
def test_keeping_tables_is_limited_by_count_and_by_rate(family, monkeypatch, limit, value, why):
    monkeypatch.setattr(members, limit, value)
    second, third = Family("Ann"), Family("Ann")
    second.keep()
    with pytest.raises(Refusal) as refused:
        third.keep()
    assert (refused.value.why.code, KeptTable.objects.count(), third.reload().table.kept) == (why, 2, None)


def test_score_sheets_are_limited_by_count_and_by_rate(family, monkeypatch):
    monkeypatch.setattr(record, "MOST_SHEETS", 1)
    monkeypatch.setattr(record, "SHEETS", Allowance("few-sheets", 3, 3600))
    corrected = SHEET | {"entries": [["0", "2", "5"], ["7", "0", "30"]]}
    saves = [(SHEET, "one"), (SHEET, "two"), (corrected, "one"), (SHEET, "one")]
    statuses = [save_sheet(family, "Bob", sheet, sheet_id=key).status_code for sheet, key in saves]
    assert statuses == [302, 429, 302, 429]
    assert KeptGame.objects.get().sheet[0] == [0, 2, 5]


def cost_of_a_games_end(family):
    """Its queries, and the steps of SQLite's own machine, of which each row that is read takes some."""
    family.game_won_by("Bob")
    family.ask("Bob", commands.PlayAgain(family.table.game_number))
    family.start()
    family.plant(holding("AS"), holding("2C"), holding("3C"))
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        with CaptureQueriesContext(connection) as queries:
            family.play("Ann", "AS")
    finally:
        connection.connection.set_progress_handler(None, 1)
    assert family.table.phase == "game_over"
    return len(queries), len(steps)


def test_a_games_end_costs_the_same_however_long_the_record_is(family):
    cost_of_a_games_end(family)
    queries, steps = cost_of_a_games_end(family)
    for number in range(30):
        family.game_won_by("Ann")
        save_sheet(family, "Bob", sheet_id=number)
    later_queries, later_steps = cost_of_a_games_end(family)
    assert (KeptGame.objects.count(), later_queries) == (66, queries)
    # Where a random key falls in an index makes a few steps' difference. A scan would take several a game.
    assert later_steps < steps + 60
