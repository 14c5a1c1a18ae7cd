"""A kept table in its reader's language: the spreadsheet, the zones and the names."""

from datetime import UTC, datetime
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation
from openpyxl import load_workbook

from social.families.models import KeptGame, KeptTable
from social.families.templatetags.families import with_zone, zones_by_place
from tests.families.test_record import SHEET, save_sheet


def test_the_spreadsheet_has_real_dates_and_numbers_and_its_names_stay_text(family):
    names = ["=1+1", "{=A1}", "007", "http://a.b", "Zoë;@x"]
    entries = [["0", "1", "2", "3", "K K", None], ["7", "0", "1", "1", "1", "1"]]
    sheet = SHEET | {"names": [*names, "Ann"], "entries": entries}
    save_sheet(family, "Bob", sheet, [None] * 5 + ["Ann"])
    KeptTable.objects.update(zone="America/New_York")
    KeptGame.objects.update(played_at=datetime(2027, 1, 1, 1, 0, tzinfo=UTC))
    family.browser("Cy").cookies["swipe_language"] = "fr"
    page = load_workbook(BytesIO(family.get("Cy", "record.xlsx").getvalue())).active
    headings, *rows = page.values
    assert (headings[:3], headings[-2:]) == (("Date", "Partie", "Nom"), ("Manche 1", "Manche 2"))
    assert [(cell.value, cell.data_type) for cell in page["C"][1:6]] == [(name, "s") for name in names]
    assert rows[-1] == (datetime(2026, 12, 31, 20), 1, "Ann", "Membre", 6, False, False, True, 5, None, 1)


def test_an_empty_record_is_a_spreadsheet_with_headings(family):
    [headings] = load_workbook(BytesIO(family.get("Cy", "record.xlsx").getvalue())).active.values
    assert headings[-1] == "For missed rounds"


def test_zones_are_named_in_the_readers_language_and_each_place_once():
    with translation.override("es"):
        places = dict(zones_by_place())
        time = with_zone(datetime(2027, 1, 3, 19, tzinfo=ZoneInfo("America/New_York")))
    assert {"America/New_York", "US/Eastern"} <= set(places["Nueva York, Estados Unidos"])
    assert places["Calcuta, India"] == ["Asia/Calcutta", "Asia/Kolkata"]
    assert "UTC" in places["GMT+00:00"]
    assert time == "domingo, 3 de enero, 19:00 hora estándar oriental"


@pytest.mark.parametrize(
    ("region", "written"),
    [
        ("en-US", "Sunday, February 21, 7:00 PM"),
        ("en-GB", "Sunday 21 February, 19:00"),
        ("es-MX", "domingo, 21 de febrero, 7:00 p.m."),
        ("fr-FR", "dimanche 21 février, 19:00"),
    ],
)
def test_a_time_for_the_familys_chat_is_written_as_in_the_readers_country(family, clock, region, written):
    family.post("Ann", "next/", day="2027-02-21", time="19:00", zone="Europe/Paris")
    page = family.browser("Bob").get(f"/t/{family.code}/home/", headers={"Accept-Language": region})
    assert written in " ".join(page.text.split('"shared-line">')[1].split())


def test_a_member_with_a_robots_name_is_marked_in_the_readers_language(family):
    family.manage("Bob", "rename", name="Marvin")
    family.game_won_by("Bob")
    family.browser("Cy").cookies["swipe_language"] = "es"
    page = family.get("Cy", "record/").text
    assert ("Marvin (sin cuenta)" in page, "(guest)" in page) == (True, False)


def test_a_name_typed_on_another_keyboard_is_the_same_member(family):
    added = [family.post("Ann", "members/", name=name).status_code for name in ("O’Neil", "O'Neil")]
    assert added[0] == 302 != added[1]
    form = family.browser("Bob").get("/score/save/", {"name": ["o'neil"]})
    assert form.context["players"][0][1].name == "O’Neil"
