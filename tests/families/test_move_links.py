"""A move link lends a seat to one browser, once, for ten minutes."""

import time

import pytest
import time_machine

from game.players import passes
from game.table import commands
from game.table.errors import Dismissed, NotAllowed
from tests.support.family import Family


@pytest.fixture
def table(db):
    return Family("Ann", "Mom", players=4)


def link_for(table, who):
    return passes.make_move_link(table.reload().table, table.person(who).player)


def test_a_move_link_carries_the_seat_past_a_lock_once(table):
    laptop = table.person("Mom")
    table.ask("Ann", commands.Lock(on=True))
    table.start()
    token = link_for(table, "Mom")
    phone = table.arrive("phone", token=token)
    assert (phone.peer, phone.seat, phone.name) == (laptop.peer, 1, "Mom")
    with pytest.raises(NotAllowed):
        table.arrive("Eve", token=token)
    with pytest.raises(Dismissed, match="replaced"):
        table.arrive("Mom", tab=laptop.tab, resume=True)
    assert table.arrive("Mom").peer == table.arrive("phone").peer == laptop.peer


@pytest.mark.parametrize("spoiler", ["ten minutes", "leaving", "a removed device"])
def test_a_move_link_can_be_no_good(table, spoiler):
    table.arrive("phone")
    token = link_for(table, "Mom")
    if spoiler == "leaving":
        table.ask("Mom", commands.Leave())
        table.arrive("Mom")
    elif spoiler == "a removed device":
        table.ask("Ann", commands.Remove(table.person("phone").peer))
    later = passes.LINK_LASTS.total_seconds() + 1 if spoiler == "ten minutes" else 0
    with time_machine.travel(time.time() + later), pytest.raises(NotAllowed):
        table.arrive("phone", token=token)


def test_a_page_that_missed_the_answer_may_send_its_token_again(table):
    token = link_for(table, "Mom")
    for _ in range(2):
        assert table.arrive("phone", tab="one", token=token).seat == 1
    with pytest.raises(NotAllowed):
        table.arrive("phone", tab="another", token=token)


def test_a_phone_that_had_taken_a_robots_seat_can_give_it_back_to_the_same_robot(table):
    table.start()
    robots = dict(table.table.robots)
    namesake = table.arrive("phone", name="Mom")
    assert namesake.seat == 2
    table.arrive("phone", token=link_for(table, "Mom"), instead_of=namesake.player)
    assert (table.table.robots, table.person("phone").seat) == (robots, 1)


def test_a_tablet_that_is_signed_in_borrows_the_seat_and_is_its_owners_again_afterwards(table):
    table.start()
    table.sign_in("Dad")
    mom = table.person("Mom").player
    assert table.arrive("Dad", token=link_for(table, "Mom")).player == mom
    assert table.arrive("Dad").player == mom
    table.ask("Dad", commands.Leave())
    assert table.arrive("Dad").name == "Dad"


def test_a_removal_bars_every_device_of_the_player(table):
    phone = table.arrive("phone", token=link_for(table, "Mom"))
    table.ask("Ann", commands.Remove(phone.peer))
    assert table.arrive("Mom").knocking
    assert table.arrive("phone").knocking
