"""A process that is told to stop finishes what it was asked, and then goes."""

import http.client
import signal
from contextlib import contextmanager
from itertools import product

import psycopg
import pytest

from swipe_site.hosting.signals import EXIT_SECONDS
from tests.support.programs import is_listening, until
from tests.support.server import SERVERS, USUAL

GAVE_UP = "without waiting any longer"


@pytest.fixture
def start(start_server, migrated_database):
    def start(program):
        url = migrated_database()
        settings = {"DJANGO_SETTINGS_MODULE": "tests.support.stopping_settings", "DATABASE_URL": url}
        return start_server(program=program, may_fork=False, **settings)

    return start


@contextmanager
def requests_in_flight(server, count):
    """Leaderboards that wait for a lock, which is held until the block ends."""
    clients = [http.client.HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(count)]
    with psycopg.connect(server.environment["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE accounts_user")
        for client in clients:
            client.request("GET", "/leaderboard/")
        until(lambda: server.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "a request to wait")
        # Answered after the others, on a connection of its own, so they have all been read.
        assert server.health() == 200
        yield clients


@pytest.mark.parametrize(
    ("program", "number"),
    [
        *product(SERVERS, [signal.SIGTERM, signal.SIGINT]),
        ("bare daphne", signal.SIGTERM),
        ("bare uvicorn", signal.SIGINT),
    ],
)
def test_requests_in_flight_are_answered_and_sockets_end_knowing_why(start, player, program, number):
    server = start(program)
    ann = player(server, "Ann").join()
    with requests_in_flight(server, 6) as clients:
        server.process.send_signal(number)
        until(lambda: "A socket ended" in server.log, "the socket to end")
        if program in SERVERS:
            assert ann.hung_up() == 4000
            until(lambda: not is_listening(server.port), "the port to close")
            assert server.process.poll() is None
    assert [client.getresponse().status for client in clients] == [200] * 6
    assert server.process.wait(30) == 0 or program not in SERVERS
    assert "A socket ended; stopping: True" in server.log
    assert GAVE_UP not in server.log
    assert "Traceback" not in server.log


def test_requests_that_never_end_do_not_keep_the_process(start, program):
    assert EXIT_SECONDS < 5
    server = start(program)
    with requests_in_flight(server, 6) as clients:
        server.process.terminate()
        assert server.process.wait(30) == 0
        # It was still waiting for its turn.
        assert clients[-1].getresponse().status == 503
    assert GAVE_UP in server.log


def test_a_second_signal_ends_the_wait(start):
    server = start(USUAL)
    with requests_in_flight(server, 1):
        until(lambda: server.process.terminate() or server.process.poll() is not None, "the process to end")
    assert GAVE_UP in server.log
    assert "Some work had not ended" not in server.log
