"""After the clock is set back an hour, each wait takes no longer than it would from its start."""

import pytest

from game.table import clock_steps
from game.table import commands as c
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting

ANN_TO_PLAY = position(holding("2C 3C 4C"), holding("5C 6C 7C"), holding("8C 9C JC"))


@pytest.fixture
def playing():
    return Sitting("Ann", "Bob", players=3).start(ANN_TO_PLAY)


def set_back(sitting):
    sitting.now -= 3600
    assert clock_steps.is_ahead(sitting.table, sitting.now)
    sitting.apply(c.Tick())
    assert not clock_steps.is_ahead(sitting.table, sitting.now)


def test_a_robot_still_covers_and_moves(playing):
    playing.drop("Ann")
    set_back(playing)
    playing.wait(8.1)
    assert playing.table.turn == 1


def test_the_next_round_is_still_dealt(playing):
    playing.rig(position(holding("2C"), holding("5C"), holding("8C"))).play("Ann", "2C")
    set_back(playing)
    playing.wait(25)
    assert playing.table.game.round_number == 2


def test_a_nudge_is_still_allowed(playing):
    playing.wait(30)
    playing.ask("Bob", c.Nudge())
    set_back(playing)
    playing.wait(30)
    playing.ask("Bob", c.Nudge())
    assert playing.table.nudged_at == playing.now


def test_a_lobby_seat_and_an_invite_still_run_out():
    sitting = Sitting("Bob")
    sitting.arrive("Ann", account=True)
    sitting.apply(c.Invite("Cy", by="Ann"))
    sitting.drop("Bob")
    set_back(sitting)
    assert sitting.table.door.invited[0].until == sitting.now + 600
    sitting.wait(301)
    assert sitting.names()[0] == ""


def test_a_clock_that_is_a_second_behind_changes_nothing(playing):
    table = playing.table
    playing.now -= 1
    playing.apply(c.Tick())
    assert playing.table is table
