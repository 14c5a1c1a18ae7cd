"""Keeping a table, and its door."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import SavedTable
from game.store import tables
from game.table import commands
from game.table.errors import NotAllowed
from social.families import members
from social.families.models import KeptTable
from tests.support.family import Family

pytestmark = pytest.mark.django_db


def refusal(family, who, request):
    with pytest.raises(NotAllowed) as refused:
        family.ask(who, request)
    return refused.value.why.code


def go_home(family):
    for who in list(family.sockets):
        if family.reload().table.on_socket(family.sockets[who]):
            family.ask(who, commands.Leave())
    family.now += 7 * 24 * 3600


def test_keeping_takes_in_those_seated_and_this_sittings_games():
    family = Family("Ann", "Bob")
    family.game_won_by("Ann")
    go_home(family)
    for who in "Ann", "Bob":
        family.arrive(who)
    game = family.game_won_by("Bob")
    family.arrive("Dan")
    family.keep()
    record = family.api("Bob").json()
    assert family.state("Bob")["kept"] == record["name"]
    assert [member["name"] for member in record["members"]] == ["Ann", "Bob"]
    assert [each["id"] for each in record["games"]] == [game]
    assert family.standings() == [("Bob", 1, 1, 0), ("Ann", 1, 0, 2)]
    assert family.api("Dan").status_code == 404


def test_only_a_signed_in_host_keeps_and_only_once(family):
    assert refusal(family, "Ann", commands.Keep("Again")) == "kept_already"
    other = Family("Eve", "Fay")
    assert refusal(other, "Fay", commands.Keep("Mine")) == "not_host"
    other.sign_in("Fay")
    other.arrive("Fay")
    other.drop("Eve")
    assert refusal(other, "Fay", commands.Keep("Mine")) == "keeper_stands_in"
    assert KeptTable.objects.count() == 1


def test_a_guest_host_is_told_to_sign_in():
    family = Family("Ann", "Bob")
    family.ask("Ann", commands.MakeHost(family.person("Bob").peer))
    assert refusal(family, "Bob", commands.Keep("Mine")) == "keeper_not_signed_in"
    assert "keep" not in family.state("Bob")["may"]


def test_a_stranger_cannot_keep_a_code_where_a_family_plays_until_they_stop():
    family = Family("Ann", "Bob")
    family.game_won_by("Ann")
    go_home(family)
    family.sign_in("Mallory")
    family.arrive("Mallory")
    family.game_won_by("Mallory")
    assert refusal(family, "Mallory", commands.Keep("Mine")) == "code_in_use"
    family.now += 24 * 24 * 3600
    family.ask("Mallory", commands.Keep("Mine"))


def test_the_limits_refuse_and_store_nothing(family, monkeypatch):
    monkeypatch.setattr(members, "MOST_TABLES_ORGANISED", 1)
    monkeypatch.setattr(members, "MOST_MEMBERS", 3)
    second = Family("Ann")
    assert refusal(second, "Ann", commands.Keep("Another")) == "too_many_kept"
    assert second.reload().table.kept is None
    knocker = family.arrive("Dan")
    assert refusal(family, "Ann", commands.MakeMember(knocker.peer)) == "too_many_members"
    assert family.reload().person("Dan").knocking
    assert "3 members at most" in family.post("Ann", "members/", name="Eve").text


def test_members_walk_in_next_week_and_others_knock_even_at_an_empty_table(family):
    family.arrive("Dan")
    family.ask("Ann", commands.Admit(family.person("Dan").peer))
    family.ask("Ann", commands.MakeMember(family.arrive("Eve").peer))
    go_home(family)
    assert family.arrive("Dan").knocking
    assert family.table.acting_host() is None
    assert [family.arrive(who).knocking for who in ("Eve", "Bob")] == [False, False]


def test_an_organiser_hosts_and_otherwise_the_longest_seated_member_with_no_say_over_members(family):
    go_home(family)
    for who in "Cy", "Bob":
        family.arrive(who)
        family.now += 1
    assert family.table.acting_host().name == "Cy"
    knocker = family.arrive("Dan").peer
    assert refusal(family, "Cy", commands.MakeMember(knocker)) == "not_organiser"
    assert refusal(family, "Cy", commands.Remove(family.person("Bob").peer)) == "not_organiser"
    assert family.post("Cy", f"members/{family.member('Bob').pk}/", action="remove").status_code == 403
    family.ask("Cy", commands.Admit(knocker))
    family.ask("Cy", commands.Remove(knocker))
    family.arrive("Ann")
    assert family.table.acting_host().name == "Ann"
    family.drop("Ann")
    assert family.table.acting_host().name == "Cy"


def test_a_stranger_learns_the_name_and_the_next_game_and_nothing_else(family):
    family.game_won_by("Bob")
    tomorrow = timezone.now().date() + timedelta(days=1)
    family.post("Ann", "next/", day=tomorrow, time="19:30", zone="Europe/Paris")
    invitation = family.get("Mallory", "").text
    assert '<meta property="og:title" content="Sunday cards">' in invitation
    assert "7:30\u202fPM Central European" in invitation
    assert not {"Ann", "Bob", "Cy"} & set(re.findall(r"\w+", invitation))
    for page in (
        "home/",
        "record/",
        "record.csv",
        "record.xlsx",
        "sheets/",
        "sheets/1/",
        "members/",
        "week/",
        "next/",
        "record/1/",
        "leave/",
    ):
        answer = family.get("Mallory", page)
        assert (answer.status_code, "Sunday" in answer.text) == (404, False)
    unknown = family.browser("Mallory").get("/api/tables/NOSUCH/")
    assert (family.api("Mallory").status_code, family.api("Mallory").json()) == (404, unknown.json())


def test_only_tables_that_are_not_kept_are_pruned(family):
    Family("Eve").ask("Eve", commands.Configure("swoop"))
    family.ask("Ann", commands.Configure("swoop"))
    SavedTable.objects.update(changed_at=timezone.now() - timedelta(days=400))
    tables.prune()
    assert [tables.load(row.code).options.preset for row in SavedTable.objects.all()] == ["swoop"]
    assert SavedTable.objects.get().code == family.code
