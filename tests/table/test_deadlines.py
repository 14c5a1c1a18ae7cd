import pytest

from game.engine.moves import Play
from game.table import commands as c
from game.table.door import entry
from game.table.errors import NotAllowed, Stale
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting

ANN_TO_PLAY = position(holding("2C 3C 4C"), holding("5C 6C 7C"), holding("8C 9C JC"))
ANN_TO_GO_OUT = position(holding("2C"), holding("5C"), holding("8C"))


@pytest.fixture
def playing():
    return Sitting("Ann", "Bob", "Cy", players=3).start(ANN_TO_PLAY)


@pytest.fixture
def round_over():
    sitting = Sitting("Ann", "Bob", players=3).start(ANN_TO_GO_OUT)
    sitting.play("Ann", "2C")
    return sitting


def test_a_robot_covers_after_eight_seconds_and_never_sooner(playing):
    move = playing.table.move
    playing.drop("Ann")
    playing.wait(7.9)
    seat = playing.state("Bob")["seats"][0]
    assert (seat["kind"], seat["away"], seat["covered"], playing.table.move) == ("person", True, False, move)
    playing.wait(0.2)
    assert (playing.state("Bob")["seats"][0]["covered"], playing.table.move) == (True, move + 1)
    assert playing.arrive("Ann").robot_plays == "no"


def test_the_table_waits_for_people_and_then_counts_afresh(playing):
    move = playing.table.move
    playing.arrive("TV", watch=True)
    for who in ("Ann", "Bob", "Cy"):
        playing.drop(who)
    playing.wait(29 * 24 * 3600)
    assert (playing.state("TV")["waiting"], playing.table.move) == (True, move)
    playing.arrive("Bob")
    playing.wait(7.9)
    assert playing.table.move == move
    playing.wait(0.2)
    assert playing.table.move == move + 1


def test_a_dead_process_takes_only_its_own_sockets(playing):
    playing.arrive("Bob", process="p2")
    playing.apply(c.DropProcesses({"p1": playing.now}))
    assert [seat["away"] for seat in playing.state("Bob")["seats"]] == [True, False, True]


def test_a_lobby_seat_keeps_for_five_minutes():
    sitting = Sitting("Ann", "Bob")
    sitting.drop("Ann")
    sitting.wait(299)
    assert sitting.names()[0] == "Ann"
    sitting.wait(2)
    assert (sitting.names()[0], sitting.state("Bob")["host"]) == ("", 1)


@pytest.mark.parametrize(
    ("hours", "phase", "names"), [(1, "game_over", ["Ann", "Bob"]), (168, "lobby", ["Bob"])]
)
def test_the_first_to_come_back_finds_this_evenings_result_but_not_last_weeks(hours, phase, names):
    sitting = Sitting("Ann", "Bob", players=3, rounds=1).start(ANN_TO_GO_OUT)
    sitting.play("Ann", "2C")
    chatted_at = sitting.table.version
    sitting.drop("Ann")
    sitting.drop("Bob")
    # No timer runs for a table that nobody is connected to.
    sitting.now += hours * 3600
    bob = sitting.arrive("Bob")
    assert (sitting.table.phase, [each.name for each in sitting.table.seated()]) == (phase, names)
    assert entry.may_read(sitting.table, bob, chatted_at) == (phase == "game_over")


@pytest.mark.parametrize(
    ("seconds", "names"), [(200, ["Ann", "Bob", "Cy"]), (7 * 24 * 3600, ["Ann", "Gran", "Cy"])]
)
def test_play_again_keeps_no_seat_for_someone_who_went_long_ago(seconds, names):
    sitting = Sitting("Ann", "Bob", "Cy", players=3).start(ANN_TO_GO_OUT)
    sitting.play("Ann", "2C")
    for name in "Ann", "Bob", "Cy":
        sitting.drop(name)
    sitting.now += seconds
    for name in "Ann", "Cy", "Gran":
        sitting.arrive(name)
    sitting.drop("Cy")
    sitting.ask("Ann", c.EndGame(1))
    sitting.ask("Ann", c.PlayAgain(1))
    assert sitting.names() == names
    assert [each["name"] for each in sitting.state("Ann")["last_game"]] == ["Ann", "Bob", "Cy"]


def test_the_next_deal_comes_when_all_are_ready_and_is_led_from_the_left(round_over):
    lead = round_over.state("Ann")["lead"]
    round_over.ask("Ann", c.Ready(1))
    round_over.ask("Ann", c.Ready(1))
    assert [seat["ready"] for seat in round_over.state("Ann")["seats"]] == [True, False, True]
    round_over.ask("Bob", c.Ready(1))
    state = round_over.state("Ann")
    assert (state["phase"], state["round"], state["turn"], state["result"]) == (
        "playing",
        2,
        (lead + 1) % 3,
        None,
    )


def test_the_next_deal_comes_after_25_seconds_which_a_pause_holds(round_over):
    round_over.wait(10)
    round_over.ask("Bob", c.Pause(on=True))
    round_over.wait(600)
    assert round_over.state("Ann")["deal_in"] == 15
    round_over.ask("Ann", c.Pause(on=False))
    round_over.wait(14.9)
    assert round_over.table.phase == "round_over"
    round_over.wait(0.2)
    assert round_over.table.phase == "playing"


def test_nobody_waits_for_a_covered_seat_to_be_ready(round_over):
    round_over.drop("Bob")
    round_over.ask("Ann", c.Ready(1))
    round_over.wait(7.9)
    assert round_over.table.phase == "round_over"
    round_over.wait(0.2)
    assert round_over.table.phase == "playing"


def test_a_pause_stops_people_and_robots(playing):
    move = playing.table.move
    playing.ask("Bob", c.Pause(on=True))
    with pytest.raises(NotAllowed, match="paused"):
        playing.play("Ann", "2C")
    playing.drop("Ann")
    playing.wait(100)
    assert (playing.table.move, playing.state("Cy")["paused_by"]) == (move, "Bob")
    playing.ask("Cy", c.Pause(on=False))
    playing.wait(1)
    assert playing.table.move == move + 1


def test_a_nudge_comes_after_30_seconds_and_not_in_a_stream(playing):
    playing.wait(29)
    with pytest.raises(NotAllowed):
        playing.ask("Bob", c.Nudge())
    playing.wait(1)
    playing.ask("Bob", c.Nudge())
    assert playing.state("Ann")["events"] == [{"type": "nudge", "seat": 0, "by": "Bob"}]
    with pytest.raises(NotAllowed):
        playing.ask("Cy", c.Nudge())


def test_the_host_lends_an_idle_seat_after_60_seconds_until_its_person_is_back(playing):
    playing.play("Ann", "4C")
    playing.wait(59)
    with pytest.raises(NotAllowed):
        playing.ask("Ann", c.Lend(1))
    playing.wait(1)
    with pytest.raises(NotAllowed):
        playing.ask("Cy", c.Lend(1))
    playing.ask("Ann", c.Lend(1))
    playing.wait(1)
    assert (playing.table.turn, playing.state("Bob")["seats"][1]["lent"]) == (2, True)
    playing.ask("Bob", c.Back())
    assert not playing.state("Bob")["seats"][1]["away"]


def test_anyone_may_lend_an_idle_hosts_seat(playing):
    playing.wait(60)
    playing.ask("Cy", c.Lend(0))
    assert playing.state("Cy")["host"] == 1


def test_a_finished_game_that_nobody_looks_at_gives_way_to_a_lobby(round_over):
    round_over.ask("Ann", c.EndGame(1))
    round_over.drop("Ann")
    round_over.drop("Bob")
    round_over.now += 3600
    round_over.arrive("Cy")
    assert (round_over.table.phase, round_over.names()) == ("lobby", ["Cy", "", ""])


def test_anyone_may_lend_an_idle_seat_after_three_minutes(playing):
    playing.play("Ann", "4C")
    playing.wait(180)
    playing.ask("Cy", c.Lend(1))
    assert playing.person("Bob").lent


def test_a_loan_outlasts_a_lost_connection_and_ends_with_a_touch(playing):
    playing.wait(60)
    playing.ask("Cy", c.Lend(0))
    tab = playing.person("Ann").tab
    playing.drop("Ann")
    playing.wait(9)
    assert playing.arrive("Ann", tab=tab, resume=True).lent
    playing.ask("Ann", c.Back())
    assert not playing.person("Ann").lent


def test_no_robot_is_said_to_play_at_a_paused_table(playing):
    playing.drop("Cy")
    playing.wait(9)
    playing.ask("Bob", c.Pause(on=True))
    seat = playing.state("Bob")["seats"][2]
    assert (seat["away"], seat["covered"]) == (True, False)


def test_after_an_outage_people_have_longer_to_reconnect(playing):
    move = playing.table.move
    playing.now += 17
    playing.apply(c.DropProcesses({"p1": playing.now - 17}))
    playing.arrive("Bob", process="p2")
    playing.wait(19.9)
    assert playing.table.move == move
    playing.wait(0.2)
    assert playing.table.move == move + 1


def test_each_viewer_is_told_when_they_may_nudge_and_lend(playing):
    playing.play("Ann", "4C")
    playing.wait(10)
    mays = [playing.state(who)["may"] for who in ("Ann", "Bob", "Cy")]
    assert [(may.get("nudge_in"), may.get("lend_in")) for may in mays] == [(20, 50), (None, None), (20, 170)]


def test_a_move_chosen_for_an_earlier_game_is_not_played(playing):
    playing.wait(60)
    playing.ask("Cy", c.Lend(0))
    with pytest.raises(Stale):
        playing.apply(c.RobotMove(playing.table.move, Play(("2C",)), playing.table.game_number - 1))
