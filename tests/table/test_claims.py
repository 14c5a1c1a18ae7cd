"""A seat follows its person, and a finished round keeps its names."""

import pytest

from game.table import commands as c
from game.table.errors import Dismissed, NotAllowed
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting

DELETION = [c.SendOut("Mom", "deleted"), c.ForgetName("Mom")]


def alone_and_away(*, for_robots=True):
    sitting = Sitting()
    sitting.arrive("Mom", for_robots=for_robots)
    sitting.start().drop("Mom")
    return sitting


@pytest.mark.parametrize("why", ["a typed code", "a lock", "someone came", "someone came and went"])
def test_any_other_claim_with_nobody_to_confirm_it_is_refused(why):
    sitting = alone_and_away(for_robots=why != "a typed code")
    if why == "a lock":
        sitting.arrive("Mom")
        sitting.ask("Mom", c.Lock(on=True))
        sitting.drop("Mom")
    elif why == "someone came":
        sitting.arrive("Mom")
        sitting.arrive("Eve")
        sitting.drop("Mom")
    elif why == "someone came and went":
        sitting.arrive("Bob")
        sitting.ask("Bob", c.Leave())
    sitting.arrive("Eve", name="Mom")
    with pytest.raises(NotAllowed, match="could confirm"):
        sitting.ask("Eve", c.Claim(0))
    assert sitting.table.in_seat(0).link is None


def test_two_strangers_cannot_hand_each_other_an_absent_players_seat():
    sitting = alone_and_away(for_robots=False)
    sitting.arrive("Eve")
    accomplice = sitting.arrive("phone", name="Mom")
    sitting.now += 60
    for request in c.GiveSeat(0, accomplice.peer), c.Remove(sitting.person("Mom").peer):
        with pytest.raises(NotAllowed, match="no say"):
            sitting.ask("Eve", request)


def test_a_claim_goes_to_the_next_player_when_the_claimant_hosts_and_ends_when_there_is_none():
    sitting = Sitting("Ann", "Mom", "Cy").start()
    for who in "Mom", "Cy":
        sitting.drop(who)
    sitting.arrive("phone", name="Mum")
    sitting.ask("phone", c.Claim(1))
    sitting.ask("Ann", c.Leave())
    sitting.arrive("Cy")
    assert sitting.table.acting_host().name == "Mum"
    assert [claim["seat"] for claim in sitting.state("Cy")["claims"]] == [1]
    sitting.ask("Cy", c.Leave())
    assert sitting.state("phone")["claimed"] is None


def test_a_player_who_lends_their_phone_by_a_claim_keeps_their_own_seat():
    sitting = Sitting("Ann", "Gran", "Tim").start()
    sitting.drop("Gran")
    sitting.ask("Tim", c.Claim(1))
    sitting.ask("Ann", c.GiveSeat(1, sitting.person("Tim").peer))
    assert (sitting.names()[:3], sitting.state("Tim")["you"]) == (["Ann", "Gran", "Tim"], 1)


@pytest.mark.parametrize("ask", [True, False])
def test_a_guest_who_was_alone_with_robots_claims_the_seat_on_nobodys_word(ask):
    sitting = alone_and_away()
    hand, robots, move = sitting.state("Mom")["hand"], dict(sitting.table.robots), sitting.table.move
    sitting.arrive("phone", name="Mum", ask=ask)
    state = sitting.state("phone")
    assert (state["you"], state["may"]["claim"], state["may"]["is_asked"]) == (None if ask else 1, [0], True)
    if ask:
        sitting.wait(60)
        assert sitting.table.move == move
    sitting.ask("phone", c.Claim(0))
    state = sitting.state("phone")
    assert (state["you"], state["host"], state["hand"], sitting.table.robots) == (0, 0, hand, robots)
    assert sitting.arrive("Mom").seat == 0


def test_someone_who_was_dealt_in_cannot_take_the_other_players_seat_unasked():
    sitting = Sitting("Mom", "Bob").start()
    sitting.drop("Mom")
    sitting.now += 60
    for request in c.Claim(0), c.GiveSeat(0, sitting.person("Bob").peer):
        with pytest.raises(NotAllowed):
            sitting.ask("Bob", request)
    assert sitting.names()[:2] == ["Mom", "Bob"]


def test_the_host_confirms_a_claim_and_the_old_device_is_then_a_second_one():
    sitting = Sitting("Ann")
    sitting.arrive("Mom", tab="laptop")
    sitting.start().drop("Mom")
    phone = sitting.arrive("phone", name="Mum", ask=True)
    sitting.ask("phone", c.Claim(1))
    assert sitting.state("Ann")["claims"] == [{"peer": phone.peer, "name": "Mum", "seat": 1, "member": None}]
    assert (sitting.state("phone")["you"], sitting.state("phone")["claimed"]) == (2, 1)
    sitting.ask("Ann", c.GiveSeat(1, phone.peer))
    assert (sitting.names(), sitting.state("phone")["you"]) == (["Ann", "Mom", "robot", "robot"], 1)
    with pytest.raises(Dismissed, match="replaced"):
        sitting.arrive("Mom", tab="laptop", resume=True)
    assert sitting.arrive("Mom").seat == 1


@pytest.mark.parametrize("ending", ["refused", "withdrawn", "back"])
def test_a_claim_ends(ending):
    sitting = Sitting("Ann", "Mom").start()
    sitting.drop("Mom")
    eve = sitting.arrive("Eve")
    sitting.ask("Eve", c.Claim(1))
    if ending == "refused":
        sitting.ask("Ann", c.RefuseClaim(eve.peer))
    elif ending == "withdrawn":
        sitting.ask("Eve", c.Claim(None))
    else:
        sitting.arrive("Mom")
    assert (sitting.state("Ann")["claims"], sitting.state("Eve")["claimed"]) == ([], None)


def test_nobody_claims_an_account_a_robot_or_a_guest_who_is_here():
    sitting = Sitting("Ann")
    sitting.arrive("Bob", account=True)
    sitting.start().drop("Bob")
    sitting.arrive("Eve")
    for seat in (0, 1, 3, 99):
        with pytest.raises(NotAllowed):
            sitting.ask("Eve", c.Claim(seat))


def test_a_seat_given_to_someone_else_shows_its_old_device_no_cards():
    sitting = Sitting("Ann", "Bob", players=2).start()
    sitting.drop("Bob")
    sitting.ask("Ann", c.GiveSeat(1, sitting.arrive("Cy").peer))
    with pytest.raises(Dismissed, match="given_away"):
        sitting.arrive("Bob", resume=True)
    assert (sitting.arrive("Bob").seat, sitting.names()) == (None, ["Ann", "Cy"])


def test_a_player_is_not_moved_off_her_own_cards_unless_she_asks():
    sitting = Sitting("Ann", "Bob", "Cy").start()
    sitting.drop("Bob")
    with pytest.raises(NotAllowed, match="has not asked"):
        sitting.ask("Ann", c.GiveSeat(1, sitting.person("Cy").peer))


def test_a_newcomer_to_a_lobby_is_asked_only_about_a_namesake():
    sitting = Sitting("Ann", "Mom")
    sitting.drop("Mom")
    sitting.arrive("Cy", ask=True)
    sitting.arrive("phone", name="mom", ask=True)
    assert [sitting.state(who)["may"].get("is_asked") for who in ("Cy", "phone")] == [None, True]


def after_a_round(sheet=None):
    sitting = Sitting()
    sitting.arrive("Mom", account=True)
    sitting.arrive("Bob")
    sitting.ask("Mom", c.Configure(options={"players": 3}))
    sitting.start(position(holding("2C"), holding("5C"), holding("8C"), sheet=sheet))
    sitting.play("Mom", "2C")
    return sitting


def credits(sitting):
    return [(each["seat"], each["until"], each["name"]) for each in sitting.state("Bob")["played_by"]]


def test_finished_rounds_keep_the_names_of_a_leaver_and_of_a_displaced_robot():
    sitting = after_a_round()
    robot = sitting.table.robots[2]
    sitting.arrive("Cy")
    sitting.ask("Mom", c.Leave())
    assert sorted(credits(sitting)) == [(0, 1, "Mom"), (2, 1, robot)]
    sitting.ask("Cy", c.Leave())
    assert credits(sitting) == [(0, 1, "Mom")]
    assert sitting.table.robots[2] == robot


@pytest.mark.parametrize(
    ("commands", "name"), [(DELETION, "A former player"), ([c.SendOut("Mom", "banned")], "Mom")]
)
def test_a_winner_who_goes_is_never_replaced_by_a_robot(commands, name):
    sitting = after_a_round(sheet=[[0, 499, 9]])
    for command in commands:
        sitting.apply(command)
    sitting.arrive("Cy")
    state = sitting.state("Bob")
    assert (state["winners"], state["seats"][0]["name"], state["seats"][0]["kind"]) == ([0], name, "person")
    assert (0, 2, name) in credits(sitting)


def test_a_pause_outlasts_a_deleted_account_and_no_longer_names_it():
    sitting = Sitting("Bob")
    sitting.arrive("Mom", account=True)
    sitting.start()
    sitting.ask("Mom", c.Pause(True))
    assert [sitting.state("Bob")[field] for field in ("paused_by", "paused_by_erased")] == ["Mom", False]
    for command in DELETION:
        sitting.apply(command)
    state = sitting.state("Bob")
    assert (state["paused_by"], state["paused_by_erased"]) == ("A former player", True)


def test_a_winner_who_leaves_and_comes_back_has_her_seat_again():
    sitting = after_a_round(sheet=[[0, 499, 9]])
    sitting.ask("Mom", c.Leave())
    assert sitting.arrive("Mom", account=True).seat == 0


def test_the_next_lobby_shows_the_last_result_without_a_deleted_name_until_the_sitting_ends():
    sitting = after_a_round(sheet=[[0, 499, 9]])
    robot = sitting.table.robots[2]
    sitting.ask("Bob", c.PlayAgain(1))
    for command in DELETION:
        sitting.apply(command)
    placings = [(each["name"], each["total"], each["won"]) for each in sitting.state("Bob")["last_game"]]
    assert placings == [("A former player", 0, True), (robot, 17, False), ("Bob", 504, False)]
    sitting.ask("Bob", c.Leave())
    sitting.arrive("Eve")
    assert sitting.state("Eve")["last_game"] == []
