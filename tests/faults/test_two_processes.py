"""Two processes on PostgreSQL and Redis, with one table's players spread across them."""

import urllib.request

from tests.support.clock import SKIPPING_CLOCK, skip
from tests.support.player import is_over, play_until
from tests.support.programs import until
from tests.support.rigging import holding, position
from tests.support.tables import cards_in_play, plant, start_game


def signal_arrives(sender, hearer):
    """Between processes, signals have no path but Redis."""
    sender.do("signal", to=hearer.state["peer"], data={"n": 10**30})
    return {"type": "signal", "from": sender.state["peer"], "data": {"n": 10**30}} in hearer.frames


def test_a_game_finishes_through_idling_an_empty_redis_and_a_killed_process(
    start_pair, program, redis, player
):
    one, two = start_pair(program=program, **SKIPPING_CLOCK)
    players = ann, bob = player(one, "Ann").join(), player(two, "Bob").join()
    start_game(players, players=4, rounds=2, robot_pace="fast")

    redis.stop()
    with urllib.request.urlopen(one.url) as page:
        assert page.status == 200
    ann.do("play", move=ann.state["move"], hand=["9H"])
    ann.do("chat", text="Still here?")
    bob.sees(lambda state: state["pile"] == ["KH", "9H"])
    assert bob.next("chat")["text"] == "Still here?"
    cy = player(two, "Cy").join(watch=True)
    redis.start()

    before = cards_in_play(bob.state)
    skip(30, ann, bob, cy)
    until(lambda: signal_arrives(ann, bob) and signal_arrives(bob, ann), "both to subscribe again")
    assert [cards_in_play(bob.state), bob.close_code, ann.close_code] == [before, None, None]

    move = ann.state["move"]
    play_until(players, lambda state: state["move"] > move + 10)
    two.kill()
    ann.sees(lambda state: state["seats"][1]["away"] and not state["watchers"])
    assert cy.hung_up()
    assert bob.join(one, resume=True).state["you"] == 1
    play_until(players, is_over)
    assert one.sql("SELECT count(*) FROM game_playedround") == [(2,)]
    assert one.sql("SELECT count(*) FROM game_gameresult") == [(4,)]


def test_commands_racing_from_both_processes_act_once(start_pair, postgres, player):
    # An empty database, so that they race to migrate it too.
    one, two = start_pair(DATABASE_URL=postgres.new_database())
    players = ann, bob = player(one, "Ann").join(), player(two, "Bob").join()
    ann.do("configure", options={"players": 3, "robot_pace": "fast"})
    for game in range(1, 6):
        ann.do("start")
        plant(players, position(holding("2C"), holding("3C"), holding("4C"), turn=2))
        # Both processes have set a timer for the robot's winning move.
        for person in players:
            person.sees(lambda state: state["phase"] == "round_over")
        assert race(players, "ready", round=1) == [None, None]
        assert ann.sees(lambda state: state["round"] == 2)["sheet"] == [[2, 3, 0]]
        ann.do("end_game", game=game)
        assert sorted(race(players, "play_again", game=game), key=str) == [None, "not_allowed"]
    assert one.sql("SELECT count(*) FROM game_playedround") == [(5,)]

    start_game(players, players=3)
    second_tab = player(two, "Ann", cookies=ann.cookies).connect()
    move = ann.state["move"]
    second_tab.send("join", tab="second")
    errors = race([ann, second_tab], "play", move=move, hand=["TS"])
    assert errors.count(None) == 1
    assert (bob.sees(lambda state: state["move"] > move)["move"], bob.state["cleared"]) == (move + 1, 2)
    assert "Traceback" not in one.log + two.log


def race(players, type, **fields):
    for person in players:
        person.send(type, **fields)
    return [next((f["code"] for f in person.drain() if f["type"] == "error"), None) for person in players]
