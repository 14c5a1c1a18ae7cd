"""A seat follows its person, and a finished round keeps its names."""

import pytest

from game.table import commands as c
from game.table import moving
from game.table.errors import Dismissed, NotAllowed
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting


def make_link(sitting, who, token="secret"):
    sitting.apply(c.MakeMoveLink(sitting.sockets[who], token))
    return token


def alone_and_away():
    sitting = Sitting("Mom").start()
    sitting.drop("Mom")
    return sitting


def test_a_move_link_carries_the_seat_past_a_lock_once_and_both_devices_stay_the_persons():
    sitting = Sitting("Ann")
    peer = sitting.arrive("Mom", tab="laptop").peer
    sitting.ask("Ann", c.Lock(on=True))
    sitting.start()
    token = make_link(sitting, "Mom")
    phone = sitting.arrive("phone", name="Somebody", token=token)
    assert (phone.peer, phone.seat, phone.name) == (peer, 1, "Mom")
    with pytest.raises(NotAllowed):
        sitting.arrive("Eve", token=token)
    with pytest.raises(Dismissed, match="replaced"):
        sitting.arrive("Mom", tab="laptop", resume=True)
    assert sitting.arrive("Mom").peer == peer
    assert sitting.arrive("phone", name="Somebody").name == "Mom"


@pytest.mark.parametrize("spoiler", ["ten minutes", "leaving", "a removed device"])
def test_a_move_link_can_be_no_good(spoiler):
    sitting = Sitting("Ann", "Mom", "phone")
    token = make_link(sitting, "Mom")
    if spoiler == "ten minutes":
        sitting.now += moving.LINK_SECONDS
    elif spoiler == "leaving":
        sitting.ask("Mom", c.Leave())
        sitting.arrive("Mom")
    else:
        sitting.ask("Ann", c.Remove(sitting.person("phone").peer))
    with pytest.raises(NotAllowed):
        sitting.arrive("phone", token=token)


def test_a_page_that_missed_the_answer_may_send_its_token_again():
    sitting = Sitting("Mom")
    token = make_link(sitting, "Mom")
    for _ in range(2):
        assert sitting.arrive("phone", tab="one", token=token).seat == 0
    with pytest.raises(NotAllowed):
        sitting.arrive("phone", tab="another", token=token)


def test_a_device_that_had_taken_a_robots_seat_gives_it_back_to_the_same_robot():
    sitting = Sitting("Mom").start()
    robots = dict(sitting.table.robots)
    assert sitting.arrive("phone", name="Mom").seat == 1
    sitting.arrive("phone", token=make_link(sitting, "Mom"))
    assert (sitting.table.robots, len(sitting.table.people)) == (robots, 1)


def test_a_move_link_on_a_tablet_signed_in_to_someone_else_hands_the_seat_to_no_account():
    sitting = Sitting("Mom").start()
    sitting.arrive("Dad", user_id=1)
    sitting.arrive("tablet", name="Dad", user_id=1, token=make_link(sitting, "Mom"))
    mom = sitting.arrive("tablet", name="Dad", user_id=1)
    assert (mom.seat, mom.name, mom.user_id) == (0, "Mom", None)
    assert sitting.arrive("Dad", user_id=1).seat == 1
    sitting.ask("tablet", c.Leave())
    assert sitting.arrive("tablet", name="Dad", user_id=1).name == "Dad"


def test_a_removal_bars_every_device_of_the_person():
    sitting = Sitting("Ann", "Eve")
    sitting.ask("Ann", c.Remove(sitting.arrive("phone", token=make_link(sitting, "Eve")).peer))
    assert sitting.arrive("Eve").knocking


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


def test_at_a_locked_table_a_claim_waits_for_a_host():
    sitting = Sitting("Mom").start()
    sitting.ask("Mom", c.Lock(on=True))
    sitting.drop("Mom")
    sitting.arrive("phone", name="Mom")
    sitting.ask("phone", c.Claim(0))
    assert sitting.person("phone").knocking


def test_someone_who_was_dealt_in_cannot_take_the_other_players_seat_unasked():
    sitting = Sitting("Mom", "Bob").start()
    sitting.drop("Mom")
    sitting.now += 60
    sitting.ask("Bob", c.Claim(0))
    with pytest.raises(NotAllowed):
        sitting.ask("Bob", c.GiveSeat(0, sitting.person("Bob").peer))
    assert sitting.names()[:2] == ["Mom", "Bob"]


def test_the_host_confirms_a_claim_and_the_old_device_is_then_a_second_one():
    sitting = Sitting("Ann")
    sitting.arrive("Mom", tab="laptop")
    sitting.start().drop("Mom")
    phone = sitting.arrive("phone", name="Mum", ask=True)
    sitting.ask("phone", c.Claim(1))
    assert sitting.state("Ann")["claims"] == [{"peer": phone.peer, "name": "Mum", "seat": 1}]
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
    sitting.arrive("Bob", user_id=1)
    sitting.start().drop("Bob")
    sitting.arrive("Eve")
    for seat in (0, 1, 3, 99):
        with pytest.raises(NotAllowed):
            sitting.ask("Eve", c.Claim(seat))


def test_a_seat_given_to_someone_else_shows_its_old_device_no_cards():
    sitting = Sitting("Ann", "Bob", players=2).start()
    sitting.drop("Bob")
    sitting.ask("Ann", c.GiveSeat(1, sitting.arrive("Cy").peer))
    with pytest.raises(Dismissed, match="replaced"):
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
    sitting.arrive("Mom", user_id=1)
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
    sitting.ask("Cy", c.Leave())
    assert credits(sitting) == [(2, 1, robot), (0, 1, "Mom")]
    assert sitting.table.robots[2] == robot


@pytest.mark.parametrize(
    ("command", "name"), [(c.Evict(1, "deleted"), "A former player"), (c.Evict(1, "banned"), "Mom")]
)
def test_a_winner_who_goes_is_never_replaced_by_a_robot(command, name):
    sitting = after_a_round(sheet=[[0, 499, 9]])
    sitting.apply(command)
    sitting.arrive("Cy")
    state = sitting.state("Bob")
    assert (state["winners"], state["seats"][0]["name"], state["seats"][0]["kind"]) == ([0], name, "person")
    assert (0, 2, name) in credits(sitting)


def test_a_winner_who_leaves_and_comes_back_has_her_seat_again():
    sitting = after_a_round(sheet=[[0, 499, 9]])
    sitting.ask("Mom", c.Leave())
    assert sitting.arrive("Mom", user_id=1).seat == 0


def test_the_next_lobby_shows_the_last_result_without_a_deleted_name_until_the_sitting_ends():
    sitting = after_a_round(sheet=[[0, 499, 9]])
    robot = sitting.table.robots[2]
    sitting.ask("Bob", c.PlayAgain(1))
    sitting.apply(c.Evict(1, "deleted"))
    placings = [(each["name"], each["total"], each["won"]) for each in sitting.state("Bob")["last_game"]]
    assert placings == [("A former player", 0, True), (robot, 17, False), ("Bob", 504, False)]
    sitting.ask("Bob", c.Leave())
    sitting.arrive("Eve")
    assert sitting.state("Eve")["last_game"] == []
