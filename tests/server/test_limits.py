"""Past a limit the refusal is clear, and other tables do not notice."""

import json
import socket
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from game.consumers.arrivals import SOCKETS_PER_TABLE
from game.players.arriving import CODE_GUESSES, NEW_TABLES
from realtime import limits
from realtime.address import client_address
from tests.support.server import Server

addresses = (f"198.51.100.{n}" for n in count(1))


@pytest.fixture(scope="module")
def limited(new_data_dir, program):
    server = Server(
        new_data_dir(), program=program, may_fork=True, SWIPE_RATE_LIMITS="on", SWIPE_PROXY_COUNT="1"
    )
    yield server.start()
    server.kill()


@pytest.fixture(scope="module")
def unlimited(new_data_dir, program):
    """With no rates, so that a buffer can be filled."""
    server = Server(new_data_dir(), program=program, may_fork=True)
    yield server.start()
    server.kill()


@pytest.fixture
def at_home():
    """Only a header that the server is told to trust; every connection is to loopback."""
    return {"headers": {"X-Forwarded-For": next(addresses)}}


@pytest.fixture(autouse=True)
def bystander(limited, code, player):
    other = player(limited, "Zoe", code=f"Z{code}", headers={"X-Forwarded-For": next(addresses)}).join()
    yield
    assert other.do("lock", on=True)["locked"]
    assert "Traceback" not in limited.log


def test_a_video_offer_passes_and_an_oversized_frame_closes_the_socket(limited, player, at_home):
    ann, bob = (player(limited, name, **at_home).join() for name in ("Ann", "Bob"))
    ann.do("signal", to=bob.state["peer"], data={"sdp": "v" * 60_000})
    assert len(bob.next("signal")["data"]["sdp"]) == 60_000
    ann.send("chat", text="x" * limits.FRAME_BYTES)
    assert ann.hung_up() == 1009
    bob.sees(lambda state: state["seats"][0]["away"])


@pytest.mark.parametrize("message", ["x" * 129 * 1024, "x" * 2_000_000, ["x" * 1024] * 129], ids=len)
def test_an_oversized_message_gets_1009_however_it_is_sent(limited, player, at_home, message):
    ann = player(limited, "Ann", **at_home).join()
    with suppress(ConnectionClosed):
        ann.socket.send(message)
    assert ann.hung_up() == 1009


def test_a_burst_is_refused_and_a_flood_closes_the_socket(limited, player, at_home):
    ann = player(limited, "Ann", **at_home).join()
    with suppress(ConnectionClosed):
        for _ in range(5000):
            ann.send("ping")
    assert ann.hung_up() in (4429, 1006)
    answers = [frame.get("code", frame["type"]) for frame in ann.frames[1:]]
    assert answers.index("rate_limited") >= limits.MESSAGE_BURST - 1


@contextmanager
def slow_reader(server, code):
    """Joins as Bob, and reads only when asked to."""
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    # Small segments keep the server's own send buffer small, even on loopback.
    small.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)
    small.connect(("127.0.0.1", server.port))
    with connect(
        f"ws://127.0.0.1:{server.port}/ws/table/{code}/",
        sock=small,
        origin=server.url,
        additional_headers={"Cookie": f"swipe_browser={'a' * 32}"},
        max_queue=1,
        close_timeout=0.1,
    ) as client:
        client.send(json.dumps({"type": "join", "name": "Bob"}))
        yield client


def test_a_client_that_does_not_read_is_cut_off(unlimited, code, player):
    ann = player(unlimited, "Ann").join()
    with slow_reader(unlimited, code):
        peer = ann.sees(lambda state: state["seats"][1]["peer"])["seats"][1]["peer"]
        # 18 MB at most: well past the limit and the system's own buffers.
        assert any(ann.ask("signal", to=peer, data={"sdp": "v" * 90_000}) for _ in range(200))
        assert ann.state["seats"][1]["away"]


def test_a_client_that_pings_and_never_reads_the_answers_is_cut_off(unlimited, code, player):
    ann = player(unlimited, "Ann").join()
    with slow_reader(unlimited, code) as slow:
        peer = ann.sees(lambda state: state["seats"][1]["peer"])["seats"][1]["peer"]
        # More messages than it queues, so that the client stops reading.
        for number in range(3):
            ann.do("signal", to=peer, data={"n": number})
        ping = Frame(Opcode.PING, bytes(125)).serialize(mask=True)
        with suppress(ConnectionError):
            slow.socket.sendall(ping * 16_000)
        ann.sees(lambda state: state["seats"][1]["away"])


def test_a_slow_reader_gets_every_frame_whole_and_in_order(unlimited, code, player):
    ann = player(unlimited, "Ann").join()
    with slow_reader(unlimited, code) as slow:
        peer = ann.sees(lambda state: state["seats"][1]["peer"])["seats"][1]["peer"]
        for number in range(10):
            ann.do("signal", to=peer, data={"n": number, "sdp": "v" * 90_000})
        frames = (json.loads(slow.recv(60)) for _ in count())
        signals = (frame["data"] for frame in frames if frame["type"] == "signal")
        assert [next(signals) for _ in range(10)] == [{"n": n, "sdp": "v" * 90_000} for n in range(10)]


def test_new_tables_and_code_guesses_are_limited_by_address(limited, code, player, at_home):
    ann = player(limited, "Ann", **at_home).join()

    def first_visit(table, **options):
        visitor = player(limited, code=table, **options).connect()
        error = visitor.ask("join", watch=True)
        visitor.close()
        return error

    assert [first_visit(f"{code}{n}", **at_home) for n in range(NEW_TABLES.count)][-2:] == [
        None,
        "rate_limited",
    ]
    guesses_left = CODE_GUESSES.count - NEW_TABLES.count - 1
    assert [first_visit(code, **at_home) for _ in range(guesses_left + 1)][-2:] == [None, "rate_limited"]
    forged = {"X-Forwarded-For": f"203.0.113.9, {at_home['headers']['X-Forwarded-For']}"}
    assert first_visit(code, headers=forged) == "rate_limited"
    assert first_visit(code, headers={"X-Forwarded-For": next(addresses)}) is None
    ann.close()
    assert ann.join(resume=True).state["you"] == 0


def test_sockets_are_limited_by_address(limited, player, at_home):
    for _ in range(limits.SOCKETS_PER_ADDRESS):
        player(limited, **at_home).connect()
    extra = player(limited, **at_home).connect()
    assert (extra.next("error")["code"], extra.hung_up()) == ("rate_limited", 4429)


def test_a_crowd_at_one_table_is_turned_away(limited, player, at_home):
    crowd = [player(limited, f"P{n}", **at_home).knock() for n in range(SOCKETS_PER_TABLE + 10)]
    answers = [person.next("state", "error") for person in crowd]
    assert sum(answer["type"] == "state" for answer in answers) == 4 + 20
    assert {answer["code"] for answer in answers if answer["type"] == "error"} <= {
        "not_allowed",
        "rate_limited",
    }


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "203.0.113.9, 198.51.100.7", "203.0.113.9"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
    ],
)
def test_only_trusted_proxies_name_the_address(settings, proxies, forwarded, address):
    settings.SWIPE_PROXY_COUNT = proxies
    assert client_address("127.0.0.1", forwarded) == address


@pytest.mark.parametrize(
    "framing", [b"Content-Length: 99000000\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n"]
)
def test_a_huge_body_is_refused_before_it_is_read(limited, framing):
    with socket.create_connection(("127.0.0.1", limited.port), timeout=30) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\n" + framing + b"x" * (512 * 1024 + 1))
        assert client.recv(100).startswith(b"HTTP/1.1 413")
