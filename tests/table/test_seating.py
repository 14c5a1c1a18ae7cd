from typing import get_args

import pytest

from game.engine.errors import BadOptions
from game.table import commands as c
from game.table.answers import ANSWERS
from game.table.door.entry import MOST_KNOCKS, MOST_WATCHERS
from game.table.errors import Dismissed, NotAllowed
from game.table.names import ROBOT_NAMES, BadName, clean_name
from game.table.people import Profile
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting


def test_whoever_opens_the_table_hosts_it_and_robots_fill_the_rest():
    sitting = Sitting("Ann", "Bob", players=8)
    with pytest.raises(NotAllowed):
        sitting.ask("Bob", c.Start())
    sitting.start()
    assert sitting.names() == ["Ann", "Bob", *["robot"] * 6]
    assert len(set(sitting.table.robots.values()) & set(ROBOT_NAMES)) == 6


def test_a_full_lobby_is_watched_until_a_seat_opens():
    sitting = Sitting("Ann", "Bob", players=2)
    sitting.arrive("TV", watch=True)
    sitting.arrive("Cy")
    assert [(w["name"], w["wants_seat"]) for w in sitting.state("Ann")["watchers"]] == [
        ("TV", False),
        ("Cy", True),
    ]
    sitting.ask("Ann", c.Configure(options={"players": 4}))
    assert sitting.names() == ["Ann", "Bob", "Cy", ""]


def test_a_smaller_table_moves_people_up_but_drops_nobody():
    sitting = Sitting("Ann", "Bob", "Cy")
    with pytest.raises(BadOptions):
        sitting.ask("Ann", c.Configure(options={"players": 2}))
    sitting.ask("Bob", c.Leave())
    sitting.ask("Ann", c.Configure(options={"players": 2}))
    assert sitting.names() == ["Ann", "Cy"]


def test_a_preset_keeps_the_size_the_target_and_the_robots():
    sitting = Sitting("Ann", players=6, target=200, robot_level="expert", four_limit=False)
    sitting.ask("Ann", c.Configure("swoop"))
    options = sitting.state("Ann")["options"]
    assert (options["players"], options["target"], options["robot_level"]) == (6, 200, "expert")
    assert (options["four_limit"], options["too_high"]) == (True, "pick_up_and_lead")


def test_a_latecomer_takes_a_robots_cards_and_score_but_never_a_covered_seat():
    sitting = Sitting("Ann", "Bob", players=3).start(
        position(holding("2C"), holding("3C"), holding("4C 5C"), sheet=[[0, 7, 9]])
    )
    sitting.drop("Bob")
    sitting.wait(9)
    sitting.arrive("Cy")
    sitting.arrive("Di")
    assert sitting.names() == ["Ann", "Bob", "Cy"]
    assert (sitting.state("Cy")["hand"], sitting.state("Cy")["seats"][2]["score"]) == (["4C", "5C"], 9)
    assert (sitting.state("Di")["you"], sitting.state("Di")["hand"]) == (None, [])
    with pytest.raises(NotAllowed):
        sitting.ask("Di", c.Sit())
    sitting.ask("Cy", c.Leave())
    assert sitting.names() == ["Ann", "Bob", "robot"]
    sitting.ask("Di", c.Sit())
    assert sitting.state("Di")["hand"] == ["4C", "5C"]


def test_a_game_that_all_have_left_gives_way_to_a_lobby_with_the_same_rules():
    sitting = Sitting("Ann", target=200).start()
    sitting.ask("Ann", c.Leave())
    sitting.arrive("Bob")
    state = sitting.state("Bob")
    assert (state["phase"], state["host"], state["options"]["target"]) == ("lobby", 0, 200)


def test_a_name_never_gets_anyone_a_seat():
    sitting = Sitting("Mom")
    sitting.drop("Mom")
    assert sitting.arrive("other", name="MOM").seat == 1
    assert sitting.names()[:2] == ["Mom", "MOM 2"]


@pytest.mark.parametrize("name", ["Gort", "wall-e", "K9", "ＨＡＬ", "G\u043ert", "Gort\u034f"])
def test_a_guest_cannot_pass_for_a_robot(name):
    assert Sitting().arrive(name).name == f"{name} (guest)"


def test_a_guest_cannot_pass_for_an_account():
    sitting = Sitting("Zed")
    assert (
        sitting.arrive("Ann", profile=Profile("Ann", "Ann", name_is_an_accounts=True)).name == "Ann (guest)"
    )
    assert sitting.arrive("account", name="zed", account=True).name == "zed"
    assert sitting.names()[0] == "Zed (guest)"


def test_a_robot_gives_up_its_name_to_an_account():
    sitting = Sitting("Ann").start()
    name = sitting.table.robots[3]
    sitting.arrive(name, account=True)
    names = [seat["name"] for seat in sitting.state("Ann")["seats"]]
    assert (names[1], len(set(names))) == (name, 4)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Aunt\tMay ", "Aunt May"),
        ("おばあちゃん", "おばあちゃん"),
        ("A\u202enn\x00", "Ann"),
        ("Jose\u0301", "José"),
    ],
)
def test_names_are_tidied(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", "   ", "\u200b", "\u200d", "\u3164", "\u0301", "x" * 21])
def test_blank_and_overlong_names_are_refused(typed):
    with pytest.raises(BadName):
        clean_name(typed)


def test_a_new_tab_takes_the_seat_and_the_old_one_cannot_resume():
    sitting = Sitting()
    peer = sitting.arrive("Ann", tab="first").peer
    assert (sitting.arrive("Ann", tab="second").peer, sitting.person("Ann").visit) == (peer, 2)
    with pytest.raises(Dismissed, match="replaced"):
        sitting.arrive("Ann", tab="first", resume=True)
    sitting.drop("Ann")
    assert sitting.arrive("Ann", tab="first", resume=True).seat == 0


def test_a_tv_in_the_same_browser_leaves_the_seat_alone():
    sitting = Sitting("Ann").start()
    tv = sitting.arrive("TV", player="Ann", device="b-Ann", watch=True)
    assert (tv.seat, sitting.person("Ann").away, sitting.state("TV")["hand"]) == (None, False, [])
    with pytest.raises(NotAllowed):
        sitting.ask("TV", c.Sit())
    sitting.ask("Ann", c.Remove(tv.peer))
    assert sitting.arrive("TV", player="Ann", device="b-Ann", watch=True).knocking
    sitting.ask("Ann", c.Leave())
    assert not sitting.arrive("Ann").knocking


def test_a_guest_who_signs_in_keeps_the_seat_and_signing_out_does_not():
    sitting = Sitting("Bob", "Ann").start()
    sitting.apply(c.Merge("Ann", Profile("Annie", "Annie", has_account=True)))
    assert sitting.names()[1] == "Annie"
    assert sitting.arrive("laptop", player="Annie", account=True).seat == 1
    assert sitting.arrive("laptop").seat == 2


def test_a_locked_table_lets_in_only_those_it_knows_or_the_host_admits():
    sitting = Sitting()
    sitting.arrive("Ann", account=True)
    sitting.arrive("Bob")
    sitting.ask("Ann", c.Lock(on=True))
    sitting.drop("Bob")
    assert not sitting.arrive("Bob").knocking
    cy = sitting.arrive("Cy")
    assert [knock["name"] for knock in sitting.state("Ann")["knocks"]] == ["Cy"]
    assert (sitting.state("Bob")["knocks"], sitting.state("Bob")["watchers"]) == ([], [])
    for who, request in [("Cy", c.Sit()), ("Cy", c.Admit(cy.peer)), ("Bob", c.Admit(cy.peer))]:
        with pytest.raises(NotAllowed):
            sitting.ask(who, request)
    sitting.ask("Ann", c.Admit(cy.peer))
    with pytest.raises(NotAllowed):
        sitting.apply(c.Invite("Di", by="Eve"))
    sitting.apply(c.Invite("Di", by="Ann"))
    sitting.arrive("Di", account=True)
    assert sitting.names() == ["Ann", "Bob", "Cy", "Di"]


def test_someone_removed_must_knock_even_at_an_unlocked_table_and_signed_out():
    sitting = Sitting("Ann").start()
    sitting.ask("Ann", c.Remove(sitting.arrive("Bob", account=True).peer))
    assert sitting.names()[1] == "robot"
    assert sitting.arrive("Bob", player="a guest").knocking
    sitting.ask("Ann", c.Lock(on=True))
    sitting.arrive("Cy")
    sitting.ask("Ann", c.Lock(on=False))
    assert (sitting.person("Bob").knocking, sitting.person("Cy").knocking) == (True, False)


def test_a_guest_changes_device_with_the_hosts_help():
    sitting = Sitting("Mom", "Ann").start()
    hand = sitting.state("Mom")["hand"]
    phone = sitting.arrive("phone", name="Mom")
    with pytest.raises(NotAllowed):
        sitting.ask("Mom", c.GiveSeat(0, phone.peer))
    sitting.drop("Mom")
    sitting.now += 20
    sitting.ask("Ann", c.GiveSeat(0, phone.peer))
    assert sitting.names() == ["Mom", "Ann", "robot", "robot"]
    assert (sitting.state("phone")["hand"], sitting.state("phone")["host"]) == (hand, 0)


def test_hosting_goes_to_the_longest_seated_and_comes_back_unless_the_host_left():
    sitting = Sitting("Ann", "Bob", "Cy")
    sitting.drop("Ann")
    assert sitting.state("Cy")["host"] == 1
    sitting.arrive("Ann")
    assert sitting.state("Cy")["host"] == 0
    sitting.ask("Ann", c.Leave())
    sitting.arrive("Ann")
    assert sitting.state("Cy")["host"] == 1
    sitting.ask("Bob", c.MakeHost(sitting.person("Cy").peer))
    assert sitting.state("Cy")["host"] == 2


def test_watchers_and_knocks_are_limited():
    sitting = Sitting("Ann")
    for number in range(MOST_WATCHERS):
        sitting.arrive(f"W{number}", watch=True)
    with pytest.raises(NotAllowed, match="watchers"):
        sitting.arrive("One more", watch=True)
    assert sitting.arrive("Bob").seat == 1
    sitting.ask("Ann", c.Lock(on=True))
    for number in range(MOST_KNOCKS):
        sitting.arrive(f"K{number}")
    with pytest.raises(NotAllowed, match="knocking"):
        sitting.arrive("One more")


def test_a_reload_costs_the_host_nothing():
    sitting = Sitting("Ann", "Bob", "Cy").start()
    ann, bob, cy = (sitting.person(who).peer for who in ("Ann", "Bob", "Cy"))
    sitting.drop("Ann")
    for request in (c.MakeHost(cy), c.Remove(ann), c.GiveSeat(0, cy), c.GiveSeat(0, bob)):
        with pytest.raises(NotAllowed):
            sitting.ask("Bob", request)
    assert sitting.arrive("Ann") is sitting.table.acting_host()


def test_a_removed_player_cannot_sit_again_from_a_watching_tab():
    sitting = Sitting("Ann", "Bob").start()
    sitting.arrive("TV", player="Bob", device="b-Bob", watch=True)
    sitting.ask("Ann", c.Remove(sitting.person("Bob").peer))
    assert [person.name for person in sitting.table.people] == ["Ann"]


def test_an_invite_lapses():
    sitting = Sitting()
    sitting.arrive("Ann", account=True)
    sitting.apply(c.Invite("Bob", by="Ann"))
    sitting.ask("Ann", c.Lock(on=True))
    sitting.now += 24 * 3600
    assert sitting.arrive("Bob", account=True).knocking


@pytest.mark.parametrize("unseen", ["\u034f", "\u200d", "\U000e0100"])
def test_an_invisible_character_makes_no_new_name(unseen):
    assert Sitting("Mom").arrive("other", name=clean_name(f"Mom{unseen}")).name == f"Mom{unseen} 2"


def test_every_request_has_its_answer():
    assert ANSWERS.keys() == set(get_args(c.Request))
