"""A database that is down, and a connection that dies without closing."""

import sqlite3
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from realtime.lanes import PAGES
from tests.support.accounts import Visitor
from tests.support.programs import free_port, until
from tests.support.proxy import StallingProxy
from tests.support.tables import cards_in_play, start_game


@pytest.fixture
def own_postgres(new_postgres):
    postgres = new_postgres()
    yield postgres
    postgres.remove()


def test_play_waits_for_postgres_and_resumes_by_itself(own_postgres, start_server, program, player):
    server = start_server(program=program, DATABASE_URL=own_postgres.url("migrated"))
    players = ann, bob = [player(server, name).join() for name in ("Ann", "Bob")]
    robots_table = player(server, "Cy", code="ROBOTS").join()
    start_game(players)
    start_game([robots_table], robot_pace="slow")
    before, play = cards_in_play(ann.state), {"move": ann.state["move"], "hand": ["9H"]}
    robot_move = robots_table.do("play", move=robots_table.state["move"], hand=["9H"])["move"]

    own_postgres.stop()
    assert ann.ask("play", **play) == "unavailable"
    assert bob.ask("play", **play) == "not_your_turn"
    assert bob.ask("chat", text="Hello?") == "unavailable"
    assert player(server, "Di").connect().ask("join", name="Di") == "unavailable"
    with pytest.raises(urllib.error.HTTPError, match="503"):
        urllib.request.urlopen(f"{server.url}/healthz")
    assert cards_in_play(ann.state) == before
    # One fails in a middleware, which looks for the session, and one in its view.
    for cookies in ({"swipe_session": "s" * 32}, {}):
        page = Visitor(server).get("/leaderboard/", cookies=cookies, headers={"Accept-Language": "es"})
        assert (page.status_code, page.headers["Retry-After"]) == (503, "10")
        assert "fuera de alcance" in page.text
    assert "Traceback" not in server.log

    own_postgres.start()
    robots_table.sees(lambda state: state["move"] > robot_move)
    until(lambda: ann.ask("play", **play) is None, "the move to be taken")
    assert bob.sees(lambda state: state["turn"] == 1)["pile"] == ["KH", "9H"]
    assert not any(seat["away"] for seat in bob.state["seats"])


def test_the_first_page_after_postgres_restarts_is_served(own_postgres, start_server):
    server = start_server(DATABASE_URL=own_postgres.url("migrated"))

    def page():
        return Visitor(server).get("/account/", cookies={"swipe_session": "s" * 32})

    # Pages that wait together leave as many connections in the pool.
    with ThreadPoolExecutor() as threads, psycopg.connect(server.environment["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE django_session")
        pages = [threads.submit(page) for _ in range(PAGES.at_once)]
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
        until(lambda: len(server.sql(waiting)) >= len(pages), "the pages to wait")
    assert all(each.result().ok for each in pages)

    own_postgres.stop()
    own_postgres.start()
    assert page().status_code == 200


def test_a_database_that_stops_answering_without_closing_is_an_outage_too(
    postgres, migrated_database, start_server, player
):
    url = migrated_database()
    with closing(StallingProxy(postgres)) as proxy:
        server = start_server(DATABASE_URL=url.replace(f":{postgres.port}/", f":{proxy.port}/"))
        players = ann, bob = [player(server, name).join() for name in ("Ann", "Bob")]
        start_game(players)
        play = {"move": ann.state["move"], "hand": ["9H"]}
        proxy.stall()
        assert ann.ask("play", **play) == "unavailable"
        proxy.recover()
        until(lambda: ann.ask("play", **play) is None, "the move to be taken")
        assert bob.sees(lambda state: state["turn"] == 1)["pile"] == ["KH", "9H"]


def test_a_move_is_told_to_nobody_until_it_is_stored(start_server, player):
    server = start_server()
    players = ann, bob = [player(server, name).join() for name in ("Ann", "Bob")]
    start_game(players)
    play = {"move": ann.state["move"], "hand": ["9H"]}
    with closing(sqlite3.connect(server.data_dir / "swipe.sqlite3", timeout=30)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        assert ann.ask("play", **play) == "unavailable"
        assert bob.state["move"] == play["move"]
    assert ann.do("play", **play)["move"] == play["move"] + 1


def test_a_connection_that_dies_silently_on_its_turn_is_covered_but_never_early(server, player):
    with closing(StallingProxy(server)) as proxy:
        ann, bob = player(proxy, "Ann").join(), player(server, "Bob").join()
        ann.server = server
        start_game([ann, bob])
        move = bob.state["move"]
        proxy.stall()
        stalled_at = time.monotonic()
        assert bob.sees(lambda state: state["move"] > move)["seats"][0]["away"]
        assert time.monotonic() - stalled_at >= 8
        proxy.recover()
        assert not ann.join(proxy, resume=True).state["seats"][0]["away"]


def test_one_word_from_a_silent_socket_brings_its_person_back(server, player):
    players = ann, bob = [player(server, name).join() for name in ("Ann", "Bob")]
    start_game(players)
    ann.answers_pings = False
    bob.sees(lambda state: state["seats"][0]["away"])
    ann.answers_pings = True
    ann.send("pong")
    bob.sees(lambda state: not state["seats"][0]["away"])
    assert ann.sees(lambda state: state["version"] >= bob.state["version"])["you"] == 0


def test_sockets_that_leave_or_flood_during_an_outage_leave_nothing_behind(start_server, player):
    """On Daphne, which queues all that it is sent. uvicorn stops reading, and so makes the sender wait."""
    server = start_server(program="daphne", SWIPE_METRICS_PORT=str(metrics_port := free_port()))
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    with closing(sqlite3.connect(server.data_dir / "swipe.sqlite3", timeout=30)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        for _ in range(5):
            ann.send("lock", on=True)
        ann.close()
        with suppress(ConnectionClosed):
            for _ in range(100):
                bob.send("chat", text="Hello?", padding="x" * 100_000)
        assert bob.hung_up() == 1006
        until(lambda: "took too long to shut down" in server.log, "Daphne to cancel a handler")

    def holds_no_table():
        with urllib.request.urlopen(f"http://127.0.0.1:{metrics_port}/metrics") as metrics:
            return b"swipe_tables 0" in metrics.read()

    until(holds_no_table, "the table to be let go")
