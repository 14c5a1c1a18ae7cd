"""A member with no account is one player on every device, and all of the site knows them."""

import pytest

from game.learning import stored_rounds
from game.players.seats import unfinished_games
from game.table import commands
from social.families import members
from tests.support.family import everything_stored
from tests.support.results import play_round


@pytest.fixture
def family(family):
    """Gran has come by her link, on two devices, and has played one round of two."""
    family.post("Ann", "members/", name="Gran")
    for device in "Gran", "Gran's tablet":
        family.post(device, "me/", token=family.member("Gran").token, yes="yes")
    family.ask("Cy", commands.Leave())
    family.arrive("Gran")
    family.ask("Ann", commands.Configure(options={"rounds": 2}))
    play_round(family.start())
    return family


@pytest.mark.parametrize("device", ["Gran", "Gran's tablet"])
def test_she_finds_her_rounds_and_her_unfinished_game_on_any_device(family, device):
    game = family.table.game.id
    assert f'href="/games/{game}/rounds/1/"' in family.browser(device).get("/funtistics/").text
    assert stored_rounds.rounds_for(family.identity(device), game)[1].has_played
    assert [each.code for each in unfinished_games(family.identity(device))] == [family.code]
    assert "/rounds/" not in family.browser("Mallory").get("/funtistics/").text


def test_her_rounds_follow_a_merge(family):
    members.merge(family.member("Gran"), into=family.member("Cy"))
    assert stored_rounds.rounds_for(family.identity("Gran"), family.table.game.id)[1].has_played


@pytest.mark.parametrize("who", ["Gran", "Bob"])
def test_erasing_a_name_reaches_the_rounds_of_an_unfinished_game(family, who):
    replay = f"/api/games/{family.table.game.id}/rounds/1/"
    assert who in family.browser("Ann").get(replay).json()["names"]
    family.post(who, "leave/", erase="on")
    assert "A former player" in family.browser("Ann").get(replay).json()["names"]
    assert who not in everything_stored()


def test_she_keeps_her_seat_when_the_table_stops_being_kept(family):
    seat = family.person("Gran").seat
    family.drop("Gran")
    members.end_keeping(family.kept)
    assert family.arrive("Gran").seat == seat
