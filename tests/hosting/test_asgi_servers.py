"""`swipe_site.asgi:application` under servers that know nothing of Swipe."""

import shutil
import socket
import subprocess
import sys
from secrets import token_hex

import pytest

from realtime import limits
from tests.server.test_limits import slow_reader
from tests.support.accounts import Visitor, sign_up
from tests.support.programs import ROOT, until
from tests.support.server import Server
from tests.support.services import Redis
from tests.support.tables import start_game


@pytest.fixture(scope="module")
def pair(new_data_dir, migrated_database):
    """One of each, on one database that has only been migrated."""
    redis = Redis()
    shared = {"DATABASE_URL": migrated_database(), "REDIS_URL": redis.url}
    servers = {
        name: Server(new_data_dir(), program=f"bare {name}", **shared) for name in ("uvicorn", "daphne")
    }
    try:
        for server in servers.values():
            shutil.rmtree(server.data_dir / "static")
            server.start(wait=False)
        # With no request to prompt them.
        until(lambda: len(server.sql("SELECT id FROM realtime_process")) == 2, "both heartbeats")
        yield {name: server.wait() for name, server in servers.items()}
    finally:
        redis.stop()
        for server in servers.values():
            server.kill()


@pytest.fixture(params=["uvicorn", "daphne"])
def site(request, pair):
    yield pair[request.param]
    assert "Traceback" not in pair[request.param].log


def test_a_table_is_shared_between_them(pair, player):
    players = ann, bob = [player(pair["uvicorn"], "Ann").join(), player(pair["daphne"], "Bob").join()]
    start_game(players)
    ann.do("play", move=ann.state["move"], hand=["9H"])
    assert bob.sees(lambda state: state["turn"] == 1)["pile"] == ["KH", "9H"]
    # Only the bus carries a signal.
    for sender, receiver in (players, players[::-1]):
        sender.do("signal", to=receiver.state["peer"], data={"n": 1})
        assert receiver.next("signal")["data"] == {"n": 1}


def test_pages_files_and_sign_ins_work(site, player):
    ann = sign_up(site)
    state = player(site, cookies=ann.cookies.get_dict()).join().state
    assert state["seats"][0]["name"] == ann.name
    assert Visitor(site).get(f"/static/{state['build']}/css/error.css").ok


def test_sizes_are_limited(site, player):
    too_much = bytes(limits.body_bytes() + 1)
    refusal = Visitor(site).post("/score/tally/", data=too_much, headers={"Accept-Language": "fr"})
    assert (refusal.status_code, refusal.text) == (413, "C’est trop pour un seul envoi.\n")
    ann = player(site, "Ann").join()
    ann.send("chat", text="x" * limits.FRAME_BYTES)
    assert ann.hung_up() == 4429


def test_sockets_that_vanish_do_not_disturb_the_rest(site, player):
    ann = player(site, "Ann").join()
    for number in range(5):
        leaver = player(site, f"Leaver{number}").join()
        ann.send("chat", text="Hello?")
        leaver.socket.socket.shutdown(socket.SHUT_RDWR)
        ann.do("lock", on=False)


def test_a_client_that_does_not_read_holds_nobody_up_and_loses_its_place(pair, code, player):
    """uvicorn's `send` waits for the client."""
    ann = player(pair["uvicorn"], "Ann").join()
    with slow_reader(pair["uvicorn"], code):
        peer = ann.sees(lambda state: state["seats"][1]["peer"])["seats"][1]["peer"]
        # Random, since uvicorn compresses.
        assert any(ann.ask("signal", to=peer, data={"sdp": token_hex(45_000)}) for _ in range(200))
        assert ann.state["seats"][1]["away"]


def test_workers_that_share_a_port_do_not_take_each_other_for_dead(start_server, migrated_database, redis):
    shared = {"DATABASE_URL": migrated_database(), "REDIS_URL": redis.url}
    server = Server(start_server(**shared).data_dir, program="bare uvicorn", WEB_CONCURRENCY="2", **shared)
    try:
        server.start()
        until(lambda: len(server.sql("SELECT DISTINCT address FROM realtime_process")) == 3, "the workers")
    finally:
        server.stop()


def test_a_worker_that_was_forked_after_loading_refuses_to_start(server):
    script = (
        "import os, swipe_site.asgi, realtime.process\nos.wait() if os.fork() else realtime.process.start()"
    )
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=ROOT, env=server.environment, capture_output=True, check=False)
    assert b"Each worker must load Swipe itself" in done.stderr


def test_moves_go_on_after_the_database_has_dropped_their_connection(site, player):
    ann = player(site, "Ann").join()
    ann.do("lock", on=True)
    site.sql(
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND query LIKE '%%unnest%%' AND pid <> pg_backend_pid()"
    )
    assert not ann.do("lock", on=False)["locked"]
