"""Our record: what counts, the score keeper's evenings, and the CSV."""

import csv
import json
from collections import Counter
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from game.table import commands
from social.families import standings
from social.families.models import KeptGame
from tests.support.family import Family
from tests.support.results import play_round
from tests.support.rigging import holding

SHEET = {"names": ["Ann", "bób", "Zoë"], "rounds": "2", "entries": [["0", "K K", "5"], ["7", "0", "30"]]}


def save_sheet(family, who, sheet=SHEET, players=("Ann", "Bob", None), sheet_id="one", **more):
    chosen = [family.member(name).pk if name else "" for name in players]
    form = family.browser(who).get("/score/save/", {"sheet_id": sheet_id} | more)
    fields = {"sheet": json.dumps(sheet), "sheet_id": sheet_id, "member": chosen}
    return family.browser(who).post(
        "/score/save/", fields | {"replaces": form.context.get("stamp", "")} | more
    )


def test_standings_equal_a_recount_through_games_merges_renames_strikes_and_removals(db):
    family, dice = Family("Ann", "Bob", "Cy", "Di", players=5), Random(3)
    family.keep()
    playing = ["Ann", "Bob", "Cy", "Di"]
    games = []

    def play(times):
        for _ in range(times):
            winner = dice.choice(playing)
            games.append((family.game_won_by(winner), winner, list(playing)))

    def check(called):
        played = Counter(
            name for _, _, players in games for name in {called.get(who, who) for who in players}
        )
        won = Counter(called.get(winner, winner) for _, winner, _ in games)
        assert {row[:3] for row in family.standings()} == {(name, played[name], won[name]) for name in played}
        assert standings.standings_of(family.kept) == standings.count(family.kept)

    play(8)
    check({})
    family.ask("Di", commands.Leave())
    playing.remove("Di")
    family.manage("Cy", "merge", twin=family.member("Di").pk)
    check({"Di": "Cy"})
    play(3)
    family.manage("Cy", "rename", name="Cyril")
    called = {"Di": "Cyril", "Cy": "Cyril"}
    struck = KeptGame.objects.get(key=games.pop(2)[0])
    family.post("Bob", f"record/{struck.pk}/", strike="yes")
    assert not KeptGame.objects.filter(is_struck=True)
    family.post("Ann", f"record/{struck.pk}/", strike="yes")
    check(called)
    family.manage("Bob", "remove")
    playing.remove("Bob")
    play(2)
    check(called)
    assert family.get("Di", "home/").context["me"].name == "Cyril"


def test_a_former_members_later_games_are_a_visitors_until_they_are_a_member_again(family):
    family.game_won_by("Bob")
    family.ask("Ann", commands.PlayAgain(1))
    family.manage("Bob", "remove")
    family.arrive("Bob")
    family.ask("Ann", commands.Admit(family.person("Bob").peer))
    family.game_won_by("Bob")
    assert {row[:3] for row in family.standings()} == {("Ann", 2, 0), ("Bob", 1, 1), ("Cy", 2, 0)}
    family.ask("Ann", commands.MakeMember(family.person("Bob").peer))
    assert family.standings()[0][:3] == ("Bob", 2, 2)


def test_a_game_alone_with_robots_is_listed_and_does_not_count(db):
    family = Family("Ann")
    family.keep()
    game = family.game_won_by("Ann")
    assert (len(family.api("Ann").json()["games"]), family.standings()) == (1, [])
    assert "Only games with two or more people" in family.get("Ann", f"record/after/{game}/").text


def test_a_game_whose_storing_fails_is_counted_once_when_it_is_tried_again(family, monkeypatch):
    family.start()
    family.plant(holding("AS"))
    with monkeypatch.context() as broken:
        broken.setattr(standings, "note_change", lambda table: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            family.play("Ann", "AS")
    assert not KeptGame.objects.exists()
    family.play("Ann", "AS")
    family.ask("Ann", commands.PlayAgain(1))
    assert [row[1] for row in family.standings()] == [1, 1, 1]


def test_the_page_has_the_bests_and_a_games_end_says_who_climbed(family):
    family.game_won_by("Ann")
    family.game_won_by("Bob")
    family.ask("Bob", commands.PlayAgain(2))
    family.start()
    family.plant(holding("KS 3C"), holding("4C"), pile="9C 8C 5C")
    family.play("Ann", "KS")
    family.play("Bob", "4C")
    bests = family.get("Cy", "record/").context["bests"]
    assert [(bests[name][0].name, bests[name][1].figure) for name in ("pick_up", "streak")] == [
        ("Ann", 3),
        ("Bob", 2),
    ]
    after = family.get("Cy", f"record/after/{family.table.game.id}/")
    assert [(row.member.name, row.climbed) for row in after.context["rows"]] == [
        ("Bob", 1),
        ("Ann", -1),
        ("Cy", 0),
    ]


def test_any_member_may_look_back_at_the_tables_rounds_and_nobody_else(family):
    family.post("Ann", "members/", name="Gran")
    family.post("Gran", "me/", token=family.member("Gran").token, yes="yes")
    play_round(family.start())
    path = f"/api/games/{family.table.game.id}/rounds/1/"
    assert family.browser("Gran").get(path).json()["names"] == ["Ann", "Bob", "Cy"]
    assert family.browser("Mallory").get(path).status_code == 404


def test_an_evening_with_real_cards_counts_once_and_saving_it_again_corrects_it(family):
    form = family.browser("Bob").get("/score/save/", {"name": SHEET["names"]})
    assert [member and member.name for _, member in form.context["players"]] == ["Ann", "Bob", None]
    for _ in range(2):
        game = save_sheet(family, "Bob")
    assert family.standings() == [("Ann", 1, 1, 3.5), ("Bob", 1, 0, 10)]
    assert "Real cards" in strip_tags(family.browser("Cy").get(game.url).text)
    save_sheet(family, "Bob", SHEET | {"entries": [["0", "2", "5"], ["7", "0", "30"]]})
    assert family.standings() == [("Bob", 1, 1, 1), ("Ann", 1, 0, 3.5)]
    save_sheet(family, "Cy")
    assert KeptGame.objects.count() == 2


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"sheet": SHEET | {"rounds": "many"}}, "The sheet has changed"),
        ({"sheet": [1]}, "The sheet has changed"),
        ({"players": ("Ann", "Ann", None)}, "cannot be the same member"),
        ({"players": (None, None, None)}, "at least one player"),
        ({"players": ("Ann",)}, "The sheet has changed"),
    ],
)
def test_a_sheet_that_cannot_be_saved_says_why(family, changes, said):
    assert said in save_sheet(family, "Bob", **changes).text
    assert save_sheet(family, "Mallory").status_code == 404
    assert not KeptGame.objects.exists()


def test_the_csv_has_accents_and_no_formula(family):
    names = ["=1+1", "Zoë;@x", '-"a",b']
    for old, new in zip(("Ann", "Bob", "Cy"), names, strict=True):
        family.post("Ann", f"members/{family.member(old).pk}/", action="rename", name=new)
    family.game_won_by("Bob")
    body = family.get("Cy", "record.csv").getvalue()
    assert body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(body.decode("utf-8-sig").splitlines()))
    assert [(row["player"], row["total"], row["won"]) for row in rows] == [
        ("'=1+1", "2", "0"),
        ("Zoë;'@x", "0", "1"),
        ('\'-"a",b', "6", "0"),
    ]


def test_the_record_takes_as_many_queries_however_long_it_is(family, django_assert_num_queries):
    family.game_won_by("Bob")
    with CaptureQueriesContext(connection) as short:
        family.get("Bob", "record/")
    queries = len(short)
    for _ in range(14):
        family.game_won_by("Cy")
    with django_assert_num_queries(queries):
        older = family.get("Bob", "record/").context["older_than"]
    assert len(family.get("Bob", "record/", before=older, year="²").context["games"]) == 3
