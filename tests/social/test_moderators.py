"""The ready-made group, and live tables in the admin."""

import re

from django.contrib.auth.models import Permission

from game.models import SavedTable
from game.store import tables
from game.store.format import encode
from tests.support.results import StoredSitting
from tests.support.rigging import holding

TABLES = "/admin/game/savedtable/"


def test_moderators_have_these_rights_and_no_others(moderator):
    assert moderator.user.get_all_permissions() == {
        f"{app}.{verb}_{model}"
        for app, model in [("feedback", "feedback"), ("accounts", "user"), ("game", "savedtable")]
        for verb in ("view", "change")
    }
    apps = moderator.get("/admin/").context["app_list"]
    assert {model["name"] for app in apps for model in app["models"]} == {
        "Accounts",
        "Feedback",
        "Live tables",
    }


def test_a_live_table_shows_no_hidden_card_and_can_be_closed(moderator, signed_in):
    table = StoredSitting("Ann", "<i>Bob", accounts=[signed_in("Ann").user], players=3).start()

    def pages(*holdings):
        SavedTable.objects.update(state=encode(table.deal(*holdings).table))
        text = moderator.get(TABLES).text + moderator.get(f"{TABLES}{table.code}/change/").text
        return re.sub(r'value="\w{64}"', "", text)

    page = pages(holding("2C 3C", down="4C"), holding("5C"))
    assert page == pages(holding("KS QS", down="JS"), holding("AS"))
    assert all(
        text in page for text in ("Playing, round 1", "&lt;i&gt;Bob, a guest", "a robot", "Close this")
    )
    assert moderator.get(f"{TABLES}?state__contains=KS").status_code == 400
    assert moderator.post(f"{TABLES}{table.code}/change/", {"state": "{}"}).status_code == 403
    assert [
        len(moderator.get(f"{TABLES}?here={here}").context["cl"].result_list) for here in ("yes", "no")
    ] == [0, 1]

    close = {"action": "close_tables", "_selected_action": table.code}
    viewer = signed_in("Viewer", is_staff=True)
    viewer.user.user_permissions.add(Permission.objects.get(codename="view_savedtable"))
    viewer.post(TABLES, close | {"sure": "yes"})
    assert "Close these tables?" in moderator.post(TABLES, close).text
    assert tables.load(table.code).phase == "playing"
    assert moderator.post(TABLES, close | {"sure": "yes"}, follow=True).context["cl"].result_count == 0
    assert tables.load(table.code).people == []


def test_a_table_is_found_by_its_code_as_typed_or_by_a_player_but_not_by_a_card(moderator):
    one = StoredSitting("Åsa", "Bob", accounts=[]).deal(holding("KS QS"), holding("AS"))
    other = StoredSitting("Cyd", accounts=[])

    def found(typed):
        return [row.code for row in moderator.get(TABLES, {"q": typed}).context["cl"].result_list]

    for typed in (f"{one.code[:4]}-{one.code[4:]}".lower(), f"https://example.org/t/{one.code}/", "åsa"):
        assert found(typed) == [one.code]
    assert found("cy") == [other.code]
    assert found("KS") == found("no such!") == []
