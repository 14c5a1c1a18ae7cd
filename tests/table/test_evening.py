"""The round's log, catching up, the host's choice of cover, Last round, and how long a game takes."""

import json

import msgspec
import pytest
from msgspec import convert
from msgspec.structs import replace

from benchmarks import lengths
from game.engine.errors import BadOptions
from game.engine.options import PRESETS, Options
from game.protocol.log import round_log
from game.store import format
from game.table import commands
from game.table.errors import NotAllowed, Stale
from game.table.play import length
from game.table.play.finished import FinishedGame
from tests.support.player import simple_move
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting

Move = commands.PlayCards | commands.TurnOver | commands.TakePile
NEARLY_OUT = position(holding("5C"), holding("2C 9H"))


def one_move(sitting, *people):
    """By whichever of these people is on turn, or else by a robot."""
    before = sitting.table.move
    for who in people:
        if (state := sitting.state(who))["legal"]:
            sitting.ask(who, convert(simple_move(state), Move))
            break
    while sitting.table.move == before:
        sitting.now = sitting.next_wake()
        sitting.wake()


def log_of(table):
    return json.loads(msgspec.json.encode(round_log(table)))["moves"]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_stored_log_is_what_the_table_was_told_and_says_who_moved(preset):
    sitting = Sitting("Ann", "Bob", players=3)
    sitting.ask("Ann", commands.Configure(preset))
    sitting.start().drop("Bob")
    told = []
    while sitting.table.phase == "playing":
        seat = sitting.table.turn
        one_move(sitting, "Ann")
        state = sitting.state("Ann")
        who = state["seats"][seat]
        move = {"move": state["move"], "seat": seat, "by_robot": seat != 0, "events": state["events"]}
        told.append(move | {"name": who["name"], "kind": who["kind"]})
    assert log_of(format.decode(format.FORMAT, format.encode(sitting.table))) == told
    sitting.wait(25)
    assert (sitting.state("Ann")["round"], log_of(sitting.table)) == (2, [])


def test_the_log_does_not_depend_on_a_card_that_nobody_has_seen():
    sitting = Sitting("Ann", "Bob", players=2).start()
    for _ in range(2):
        one_move(sitting, "Ann", "Bob")
    game, log = sitting.table.game, log_of(sitting.table)
    # A deal begins with the first seat's face-down cards.
    sitting.table.game = replace(game, deal="XX" * 4 + game.deal[8:])
    assert len(log) == 2
    assert log_of(sitting.table) == log


def test_the_log_keeps_a_robots_name_but_not_a_deleted_accounts():
    sitting = Sitting("Ann", players=3)
    sitting.arrive("Bob", player="7", name="Bob", device="laptop", account=True)
    sitting.start()
    robot = sitting.table.robots[2]
    while {move["seat"] for move in log_of(sitting.table)} != {0, 1, 2}:
        one_move(sitting, "Ann", "Bob")
    sitting.arrive("Cy")
    sitting.apply(commands.SendOut("7", "deleted"))
    sitting.apply(commands.ForgetName("7"))
    assert {(move["name"], move["kind"]) for move in log_of(sitting.table)} == {
        ("Ann", "person"),
        ("A former player", "erased"),
        (robot, "robot"),
    }
    assert "Bob" not in msgspec.json.encode(sitting.table).decode()


def test_someone_who_returns_is_told_once_where_play_stood_when_they_went():
    sitting = Sitting("Ann", "Bob", players=3).start()
    one_move(sitting, "Ann", "Bob")
    sitting.drop("Bob")
    for _ in range(6):
        one_move(sitting, "Ann")
    sitting.arrive("Bob")
    assert sitting.state("Bob")["last_here"] == {"move": 1, "rounds": 0, "game_ended": False}
    assert sitting.state("Ann")["last_here"] is None
    sitting.arrive("Bob")
    assert sitting.state("Bob")["last_here"] is None


def test_someone_who_was_away_across_a_games_end_is_told_so():
    sitting = Sitting("Ann", "Bob", players=2, rounds=1).start(NEARLY_OUT)
    sitting.drop("Bob")
    sitting.play("Ann", "5C")
    sitting.ask("Ann", commands.PlayAgain(1))
    sitting.arrive("Bob")
    assert sitting.state("Bob")["last_here"]["game_ended"]


def test_the_end_of_a_loan_is_a_return_too():
    sitting = Sitting("Ann", "Bob", players=2).start(position(turn=1))
    sitting.wait(60)
    sitting.ask("Ann", commands.Lend(1))
    lent_at = sitting.table.move
    sitting.wait(1)
    assert sitting.state("Bob")["last_here"] is None
    sitting.ask("Bob", commands.Back())
    assert sitting.state("Bob")["last_here"]["move"] == lent_at < sitting.table.move


@pytest.mark.parametrize("seconds", [8, 60])
def test_a_robot_covers_after_the_hosts_choice_and_never_sooner(seconds):
    sitting = Sitting("Ann", "Bob", players=2, cover_after=seconds).start()
    sitting.drop("Bob")
    sitting.wait(seconds - 0.1)
    assert sitting.person("Bob").robot_plays != "as_cover"
    sitting.wait(0.2)
    assert sitting.person("Bob").robot_plays == "as_cover"


def test_a_table_that_waits_for_people_is_freed_by_a_loan():
    sitting = Sitting("Ann", "Bob", players=2, cover_after=None).start(position(turn=1))
    sitting.drop("Bob")
    move = sitting.table.move
    with pytest.raises(NotAllowed):
        sitting.ask("Ann", commands.Lend(1))
    sitting.wait(3600)
    assert (sitting.table.move, sitting.state("Ann")["may"]["lend_in"]) == (move, 0)
    sitting.ask("Ann", commands.Nudge())
    sitting.ask("Ann", commands.Lend(1))
    sitting.wait(1)
    assert sitting.table.move > move
    sitting.arrive("Bob")
    assert not sitting.person("Bob").away


def test_a_preset_keeps_the_cover_and_other_times_are_refused():
    sitting = Sitting("Ann")
    assert sitting.state("Ann")["options"]["cover_after"] == 8
    sitting.ask("Ann", commands.Configure(options={"cover_after": None}))
    sitting.ask("Ann", commands.Configure("swoop"))
    for bad in 0, 9, 8.0, True, "8", [8]:
        with pytest.raises(BadOptions):
            sitting.ask("Ann", commands.Configure(options={"cover_after": bad}))
    assert sitting.state("Ann")["options"]["cover_after"] is None


def test_last_round_ends_the_game_with_this_round_and_it_counts():
    sitting = Sitting("Ann", "Bob", players=2).start(NEARLY_OUT)
    with pytest.raises(NotAllowed):
        sitting.ask("Bob", commands.LastRound(1, True))
    with pytest.raises(Stale):
        sitting.ask("Ann", commands.LastRound(0, True))
    for _ in range(2):
        sitting.ask("Ann", commands.LastRound(1, True))
    assert sitting.state("Bob")["last_round"]
    sitting.play("Ann", "5C")
    state = sitting.state("Bob")
    assert (state["phase"], state["winners"], state["last_round"]) == ("game_over", [0], False)
    assert isinstance(sitting.finished[-1], FinishedGame)
    assert [seat.own_rounds for seat in sitting.finished[-1].seats] == [(0,), (11,)]
    sitting.ask("Ann", commands.PlayAgain(1))
    assert not sitting.start().state("Ann")["last_round"]


def test_last_round_can_be_taken_back_and_between_rounds_means_the_next():
    sitting = Sitting("Ann", "Bob", players=2).start(NEARLY_OUT)
    sitting.ask("Ann", commands.LastRound(1, True))
    sitting.ask("Ann", commands.LastRound(1, False))
    sitting.play("Ann", "5C")
    sitting.ask("Ann", commands.LastRound(1, True))
    assert sitting.table.phase == "round_over"
    sitting.wait(25)
    sitting.rig(NEARLY_OUT).play("Ann", "5C")
    assert (sitting.table.phase, len(sitting.table.game.sheet)) == ("game_over", 2)


def test_the_minutes_follow_the_target_the_people_and_the_robots_pace():
    sitting = Sitting("Ann", target=250)

    def minutes():
        return sitting.state("Ann")["plan"]["minutes"]

    by_target = {each["target"]: each["minutes"] for each in sitting.state("Ann")["plan"]["targets"]}
    assert list(by_target) == [100, 200, 250, 300, 400, 500]
    assert list(by_target.values()) == sorted(by_target.values())
    assert by_target[250] == minutes()
    sitting.arrive("Bob")
    with_two = minutes()
    sitting.ask("Ann", commands.Configure(options={"robot_pace": "fast"}))
    assert by_target[250] < with_two > minutes()
    sitting.ask("Ann", commands.Configure(options={"rounds": 1}))
    assert minutes() < 5
    assert sitting.state("Ann")["plan"]["changed"] == ["rounds"]


def test_every_option_has_been_simulated():
    """On a failure, run `make game-lengths`."""
    assert set(json.loads(length.FILE.read_text())) == {key for key, _ in lengths.one_change_each()}


def test_the_stated_length_is_near_that_of_fresh_games():
    options = Options(players=6, wilds=True, ten_points=20)
    stated, found = length.length_of(options), lengths.simulate(options, 150, first_seed=5000)
    assert stated.moves * stated.rounds_to_500 == pytest.approx(found.moves * found.rounds_to_500, rel=0.2)
