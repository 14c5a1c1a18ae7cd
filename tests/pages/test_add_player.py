"""The form behind Add a player on this device."""

import json

import pytest

from tests.support.accounts import Visitor


@pytest.fixture
def tablet(server, code, player):
    """A browser whose guest, Ann, is seated."""
    browser = Visitor(server)
    browser.get("/")
    browser.player = player(server, "Ann", cookies=browser.cookies.get_dict()).join().state["player"]
    return browser


def add(tablet, code, **fields):
    headers = {"HX-Request": "true", "X-CSRFToken": tablet.cookies["csrftoken"]}
    return tablet.post(f"/t/{code}/add-player/", {"player": tablet.player} | fields, headers=headers)


def players(tablet):
    return [each["name"] for each in tablet.get("/api/me/").json()["players"]]


def test_a_name_typed_twice_is_one_player_and_the_browser_stays_who_it_was(tablet, code):
    answers = [add(tablet, code, name=name).headers["HX-Trigger"] for name in (" Bob ", "bob")]
    first, second = (json.loads(each)["player-added"]["player"] for each in answers)
    assert (first, players(tablet)) == (second, ["Ann", "Bob"])


@pytest.mark.parametrize("name", ["", "ann", "x" * 21])
def test_a_bad_name_is_explained_and_kept(tablet, code, name):
    answer = add(tablet, code, name=name)
    assert (answer.status_code, players(tablet)) == (400, ["Ann"])
    assert 'role="alert"' in answer.text
    assert f'name="name" value="{name}"' in answer.text


def test_only_the_browsers_own_players_can_add_or_be_added(tablet, server, code, player):
    stranger = player(server, "Cy").join().state["player"]
    assert add(tablet, code, second=stranger).status_code == 409
    assert add(tablet, code, player=stranger, name="Bob").status_code == 409
    assert players(tablet) == ["Ann"]
