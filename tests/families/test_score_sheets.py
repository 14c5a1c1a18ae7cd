"""Score sheets at a kept table: saved again, saved unfinished, and shown in the record."""

import re

from django.utils.html import strip_tags

from accounts.export import everything_about
from social.families import unfinished
from social.families.models import KeptGame, UnfinishedSheet
from tests.families.test_record import SHEET, save_sheet
from tests.support.family import everything_stored

HALFWAY = SHEET | {"names": ["Mum", "Bobby", "Zoë"], "rounds": "3", "draft": ["", "K", ""]}


def taken_up(family, who="Cy"):
    return family.get(who, f"sheets/{UnfinishedSheet.objects.get().pk}/").json()


def who_is_who(family, names, **query):
    form = family.browser("Bob").get("/score/save/", {"name": names, "sheet_id": "one"} | query)
    return [member and str(member) for _, member in form.context["players"]]


def shown(page):
    return " ".join(strip_tags(re.sub("</t[dh]>|<br>", " ", page.text)).split())


def test_saving_again_remembers_who_was_who(family):
    names = ["Mum", "Bob", "Cy"]
    save_sheet(family, "Bob", SHEET | {"names": names}, ("Ann", None, "Bob"))
    assert who_is_who(family, names) == ["Ann", None, "Bob"]
    remembered = [family.member("Ann").pk, "unknown", "", family.member("Bob").pk]
    assert who_is_who(family, ["Mum", "cy", "Bob", "Dad"], member=remembered) == ["Ann", "Cy", None, "Bob"]


def test_a_correction_does_not_bring_back_an_erased_name(family):
    save_sheet(family, "Bob", SHEET | {"names": ["Ann", "Bob", "Cy"]}, ("Ann", "Bob", "Cy"))
    family.post("Cy", "leave/", erase="on")
    assert who_is_who(family, ["Ann", "Bob", "Cy"]) == ["Ann", "Bob", "A former player"]


def test_a_saved_game_is_replaced_only_by_someone_who_was_shown_it(family):
    second = SHEET | {"entries": [["9", "0", "1"], ["9", "0", "1"]]}
    save_sheet(family, "Bob")
    for seen in ("", "an earlier version"):
        asked = save_sheet(family, "Bob", second, replaces=seen)
        assert re.search("Nothing was replaced.*Ann 7Bob 20", shown(asked))
    for _ in range(2):
        save_sheet(family, "Bob", second, replaces="", another="two")
    assert [game.sheet[0] for game in KeptGame.objects.order_by("pk")] == [[0, 20, 5], [9, 0, 1]]


def test_latecomers_and_those_who_dropped_out_add_up_in_the_record(family):
    entries = [["0", "2", None, "10", None], ["20", None, "0", "31", None]]
    sheet = {"names": ["Ann", "Bob", "Cy", "Di", "Ed"], "entries": entries, "dropped": [1], "ended": True}
    game = save_sheet(family, "Bob", sheet, ("Ann", "Bob", "Cy", None, None))
    page = shown(family.browser("Cy").get(game.url))
    assert "Ann Bob Cy Di 1 0 2 – 10 2 20 – 0 31 For missed rounds 4 Total 20 2 4 41 Dropped out: Bob" in page
    assert re.search("Cy 4.*Ann 20.*Di 41.*Bob Dropped out", shown(family.get("Cy", "record/")))
    assert family.standings() == [("Cy", 1, 1, 0), ("Ann", 1, 0, 10)]


def test_an_unfinished_sheet_is_taken_up_whole_and_finished_on_another_device(family):
    save_sheet(family, "Bob", HALFWAY)
    assert not KeptGame.objects.exists()
    assert "Unfinished score sheets" in family.get("Cy", "home/").text
    sheet = taken_up(family)
    assert (sheet["names"], sheet["entries"], sheet["next"], sheet["rounds"]) == (
        ["Ann", "Bob", "Zoë"],
        SHEET["entries"],
        ["", "K", ""],
        "3",
    )
    sheet["entries"].append(["0", "1", "1"])
    save_sheet(family, "Cy", sheet, sheet_id="", ticket=sheet["ticket"])
    assert (len(KeptGame.objects.get().sheet), UnfinishedSheet.objects.count()) == (3, 0)
    assert "saved in the meantime" in save_sheet(family, "Bob", HALFWAY, replaces="").text


def test_an_unfinished_sheet_follows_its_players(family):
    save_sheet(family, "Bob", HALFWAY, ("Ann", "Bob", "Cy"))
    family.post("Ann", "members/", name="Bartholomew Smithson")
    family.manage("Bartholomew Smithson", "merge", twin=family.member("Cy").pk)
    assert taken_up(family, "Ann")["names"][2] == "Bartholomew Smithson"
    for who in ("Bob", "Cy"):
        family.post(who, "leave/", erase="on")
    assert taken_up(family, "Ann")["names"] == ["Ann", "A former player", "A former player 2"]
    assert not re.search("Bob|Bartholomew", everything_stored())


def test_a_data_download_has_the_players_own_column(family):
    save_sheet(family, "Bob", HALFWAY)
    [table] = everything_about(family.users["Ann"])["tables"]
    assert [each["rounds"] for each in table["unfinished_score_sheets"]] == [["0", "7"]]
    assert "Zo" not in str(table)


def test_unfinished_sheets_are_limited_and_can_be_erased(family, monkeypatch):
    monkeypatch.setattr(unfinished, "MOST_UNFINISHED", 1)
    assert [save_sheet(family, "Bob", HALFWAY, sheet_id=each).status_code for each in "aba"] == [
        302,
        429,
        302,
    ]
    assert "too long" in save_sheet(family, "Bob", HALFWAY | {"entries": [["x" * 200] * 3] * 60}).text
    [(_, _, before)] = family.get("Cy", "sheets/").context["sheets"]
    save_sheet(family, "Bob", HALFWAY | {"entries": [["0", "\x00", "1"]]}, sheet_id="a")
    family.post("Cy", "sheets/", erase=before)
    [(_, _, now)] = family.get("Cy", "sheets/").context["sheets"]
    family.post("Cy", "sheets/", erase=now)
    assert not UnfinishedSheet.objects.exists()
