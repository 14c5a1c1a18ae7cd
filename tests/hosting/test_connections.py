"""Connections that send half a request, or nothing, shut nobody out."""

import http.client
import resource
import socket
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import WebSocketException

from realtime import limits
from swipe_site.hosting.tuning import raise_file_limit
from tests.support.programs import until

HALF_A_REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\n"
HALF_A_BODY = b"POST /score/tally/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\n{"


def with_file_limit(flags, most=1024):
    return ["sh", "-c", f'ulimit {flags} {most} && exec "$@"', "sh"]


@pytest.fixture
def connect():
    raise_file_limit()
    with ExitStack() as stack:

        def connect(server, data, source="127.0.0.1"):
            client = stack.enter_context(
                socket.create_connection(("127.0.0.1", server.port), 30, (source, 0))
            )
            with suppress(ConnectionError):
                client.sendall(data)
            client.setblocking(False)
            return client

        yield connect


def is_open(client):
    try:
        return bool(client.recv(1000))
    except BlockingIOError:
        return True
    except ConnectionError:
        return False


@pytest.mark.parametrize("proxies", ["0", "1"])
def test_more_half_sent_requests_than_there_are_files_shut_nobody_out(
    start_server, program, connect, player, proxies
):
    server = start_server(
        program=program, launcher=with_file_limit("-n"), SWIPE_RATE_LIMITS="on", SWIPE_PROXY_COUNT=proxies
    )
    ann = player(server, "Ann").join()
    neighbour = connect(server, HALF_A_REQUEST, source="127.0.0.2")
    crowd = [connect(server, HALF_A_REQUEST) for _ in range(1050)]
    assert server.health() == 200
    player(server, "Bob").join()
    assert ann.do("start")["phase"] == "playing"
    # The newest are still there, so it was not their timing out that made room.
    assert is_open(crowd[-1])
    if proxies == "0":
        assert is_open(neighbour)
        assert sum(map(is_open, crowd)) <= limits.CONNECTIONS_PER_ADDRESS


def test_websockets_never_take_the_last_open_files(start_server, player):
    server = start_server(launcher=with_file_limit("-n", 160))
    ann, crowd = player(server, "Ann").join(), []
    with suppress(WebSocketException, ConnectionError):
        while len(crowd) < 160:
            crowd.append(player(server).connect())
    assert 80 < len(crowd) < 100
    assert ann.do("start")["phase"] == "playing"
    for each in crowd:
        each.close()
    assert server.health() == 200


def test_the_soft_file_limit_is_raised(start_server):
    server = start_server(launcher=with_file_limit("-Sn"))
    soft, hard = psutil.Process(server.process.pid).rlimit(resource.RLIMIT_NOFILE)
    assert soft == min(hard, 65_536)


def test_a_request_that_drips_in_is_cut_but_a_socket_or_an_idle_connection_is_not(
    start_server, program, connect, player
):
    server = start_server(program=program)
    ann = player(server, "Ann").join()
    idle = http.client.HTTPConnection("127.0.0.1", server.port)
    idle.request("GET", "/healthz")
    idle.getresponse().read()
    silent = connect(server, b"")
    dripping = [connect(server, HALF_A_REQUEST + b"X: "), connect(server, HALF_A_BODY)]

    def all_are_cut():
        for client in dripping:
            with suppress(ConnectionError):
                client.send(b" ")
        return not any(map(is_open, [silent, *dripping]))

    until(all_are_cut, "the slow requests to be cut", seconds=3 * limits.REQUEST_SECONDS)
    ann.do("lock", on=True)
    idle.request("GET", "/healthz")
    assert idle.getresponse().status == 200
