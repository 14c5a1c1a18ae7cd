"""kill -9, and what is there afterwards."""

import threading
import time
from contextlib import suppress
from random import Random

from websockets.exceptions import ConnectionClosed

from tests.support.player import is_over, play_until
from tests.support.rigging import stored_table
from tests.support.tables import ANN_TO_WIN, cards_in_play, plant, start_game


def crash(server, players):
    server.kill()
    for player in players:
        player.hung_up()
    server.start()


def results(server):
    tables = ["playedround", "roundresult", "gameresult"]
    return [server.sql(f"SELECT count(*) FROM game_{table}")[0][0] for table in tables]


def test_kills_at_random_moments_lose_no_move_that_anyone_saw(start_server, program, code, player):
    server, dice = start_server(program=program), Random(3)
    players = ann, bob = [player(server, name).join() for name in ("Ann", "Bob")]
    ann.do("configure", options={"rounds": 4, "robot_pace": "fast"})
    ann.do("start")
    for _ in range(4):
        killer = threading.Timer(dice.uniform(0.05, 0.9), server.kill)
        killer.start()
        with suppress(ConnectionClosed):
            while killer.is_alive():
                ann.act() or bob.act() or time.sleep(0.005)
        crash(server, players)

        stored = stored_table(server, code)
        for person in players:
            assert stored.version >= person.state["version"]
            assert stored.move >= person.state["move"]
            seen = person.state
            back = person.knock(resume=True).next("state")
            assert back["you"] == seen["you"]
            if back["move"] == seen["move"] and back["round"] == seen["round"]:
                assert cards_in_play(back) == cards_in_play(seen)
            if person is ann:
                assert back["move"] == stored.move
        assert results(server)[0] == len(stored.game.sheet)
    play_until(players, is_over)
    assert results(server) == [4, 16, 4]
    assert not any(s["covered"] for frame in ann.frames if frame["type"] == "state" for s in frame["seats"])


def test_a_kill_between_a_flip_and_its_play_then_one_on_the_last_move(start_server, player):
    server = start_server()
    players = ann, bob = [player(server, name).join() for name in ("Ann", "Bob")]
    start_game(players, robot_pace="fast")
    ann.do("flip", move=ann.state["move"], slot=1)
    bob.sees(lambda state: state["flipped"] == "6D")
    seen = [cards_in_play(person.state) for person in players]
    crash(server, players)

    # Bob is back first. It is Ann's turn, and no robot may take it for her.
    state = bob.join(resume=True).state
    assert (state["seats"][0]["away"], state["seats"][0]["covered"]) == (True, False)
    time.sleep(1)
    ann.join(resume=True)
    assert [cards_in_play(person.state) for person in players] == seen
    assert ann.do("play", move=ann.state["move"])["pile"] == ["KH", "6D"]

    plant(players, ANN_TO_WIN)
    last = {"move": ann.state["move"], "hand": ["2C"]}
    for delay in (0, 0.003, None):
        ann.send("play", **last)
        time.sleep(delay) if delay is not None else ann.drain()
        saw_it_end = is_over(ann.state)
        crash(server, players)
        ended = is_over(ann.join(resume=True).state)
        bob.join(resume=True)
        assert ended >= saw_it_end
        assert results(server) == ([1, 2, 2] if ended else [0, 0, 0])
    assert (ann.ask("play", **last), bob.state["winners"]) == ("not_allowed", [0])


def test_servers_that_start_together_share_one_key_and_one_database(start_server, tmp_path):
    servers = [start_server(wait=False, SWIPE_DATA_DIR=str(tmp_path / "new")) for _ in range(2)]
    for server in servers:
        server.wait()
        assert "Traceback" not in server.log
    assert len((tmp_path / "new" / "secret_key").read_text()) >= 50


def test_a_lobby_left_by_a_crash_keeps_its_lock_for_12_hours(start_server, player):
    server = start_server()
    player(server, "Ann", code="lately").join().do("lock", on=True)
    server.kill()
    server.sql("UPDATE realtime_process SET seen_at = datetime('now', '-6 minutes')")
    assert player(server.start(), "Bob", code="lately").knock().next("knocking")["host_here"] is False

    player(server, "Ann").join().do("lock", on=True)
    server.kill()
    server.sql("UPDATE realtime_process SET seen_at = datetime('now', '-13 hours')")
    state = player(server.start(), "Bob").join().state
    assert (state["you"], state["host"], state["locked"]) == (0, 0, False)
