"""The frames that `swipe serve` reads and writes itself, against the `websockets` library's."""

import json
import time

import pytest
from websockets.frames import Frame, Opcode

from tests.support.programs import until

PING = b'{"type": "ping"}'


def frame(payload, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


def send_apart(player, *pieces):
    for piece in pieces:
        player.socket.socket.sendall(piece)
        time.sleep(0.02)


def test_a_message_of_any_length_arrives_whole_in_each_direction(server, player):
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))

    def relay(padding):
        ann.send("signal", to=bob.state["peer"], data={"x": "x" * padding})
        signal = bob.next("signal")
        assert signal["data"] == {"x": "x" * padding}
        return len(json.dumps(signal, separators=(",", ":")))

    # Across both changes in the size of a frame's header.
    empty = relay(0)
    for padding in (*range(1, 130), *range(2**16 - empty - 2, 2**16 - empty + 2)):
        relay(padding)


def test_pieces_and_runs_of_frames_are_read_as_what_they_are(server, player):
    ann = player(server).connect()
    whole = frame(PING)
    send_apart(ann, whole[:1], whole[1:9], whole[9:], whole + whole)
    send_apart(ann, frame(PING[:5], fin=False), frame(PING[5:], Opcode.CONT))
    send_apart(ann, frame('{"type": "ping", "from": "Zoë"}'.encode()))
    # The end of this binary frame, sent alone, looks like a text frame.
    send_apart(ann, bytes([0x82, 0x80 | len(whole), 0, 0, 0, 0]), whole)
    until(lambda: len(ann.frames) >= 6, "the answers")
    assert [answer["type"] for answer in ann.frames] == [*["pong"] * 5, "error"]


@pytest.mark.parametrize(
    "pieces",
    [[frame(b'"\xff"')], [frame(PING, mask=False)], [frame(PING[:5], fin=False), frame(PING)]],
    ids=["not UTF-8", "not masked", "inside another message"],
)
def test_a_frame_that_breaks_the_protocol_closes_the_socket(server, player, pieces):
    ann = player(server).connect()
    send_apart(ann, *pieces)
    assert ann.hung_up()
    assert ann.frames == []
