"""Presence and invites between two real processes."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.accounts import Visitor, sign_up
from tests.support.programs import until


def hear(socket, type):
    while (frame := json.loads(socket.recv(timeout=60)))["type"] != type:
        pass
    return frame


def unheard(socket):
    socket.send('{"type": "ping"}')
    return list(iter(lambda: json.loads(socket.recv(timeout=60)), {"type": "pong"}))


def test_presence_and_invites_cross_processes_and_a_crash_leaves_nobody_online(
    start_pair, redis, player, code
):
    one, two = start_pair()
    ann, cyd, bob = sign_up(one, "Ann"), sign_up(one, "Cyd"), sign_up(two, "Bob")
    with ExitStack() as stack:
        anns, cyds = (stack.enter_context(person.socket("/ws/friends/")) for person in (ann, cyd))
        cyd.submit("/friends/", name="Bob")
        for socket in (anns, cyds):
            socket.send('{"type": "watch", "on": true}')
            hear(socket, "changed")
        bob.submit("/friends/", name="Ann")
        ann.submit("/friends/", name="Bob")

        def ann_sees(text):
            while text not in ann.get("/friends/list/").text:
                hear(anns, "changed")

        ann_sees("Offline")
        host = player(one, cookies=dict(ann.cookies)).join()
        host.do("lock", on=True)
        # Sent while Bob has no page open, and with Redis gone.
        redis.stop()
        assert "Invited Bob" in ann.submit(f"/friends/?table={code}", do="invite:Bob").text
        bobs = stack.enter_context(bob.socket("/ws/friends/?table=PRETEND"))
        invite = hear(bobs, "invite")
        assert (invite["name"], invite["table"]) == ("Ann", code)
        bobs.send(json.dumps({"type": "seen", "id": invite["id"]}))
        until(lambda: one.sql("SELECT 1 FROM friends_invitation WHERE seen"), "the invite to be seen")
        ann_sees("Online")

        assert player(two, cookies=dict(bob.cookies)).join().state["you"] == 1
        assert player(two, cookies=dict(cyd.cookies)).knock().next("state", "knocking")["type"] == "knocking"
        ann_sees(f'At table <span translate="no">{code}</span> (locked)')
        assert unheard(cyds) == []

        two.kill()
        ann_sees("Offline")
        assert unheard(cyds) == []


def test_the_socket_refuses_guests_and_bad_frames_and_tells_of_a_new_friend(server):
    with Visitor(server).socket("/ws/friends/") as guests, pytest.raises(ConnectionClosed) as closed:
        guests.recv(timeout=60)
    assert closed.value.rcvd.code == 4401

    ann, bob = sign_up(server), sign_up(server)
    with ann.socket("/ws/friends/?table=%00") as socket:
        for frame in ({"type": "join"}, {"type": "watch"}, {"type": "seen", "id": 2**70}):
            socket.send(json.dumps(frame))
            assert hear(socket, "error")["code"] == "bad_message"
        bob.submit("/friends/", name=ann.name)
        assert hear(socket, "added") == {"type": "added", "name": bob.name, "mutual": False}
        ann.submit("/friends/", name=bob.name)
        until(lambda: "Online" in bob.get("/friends/").text, "Ann to be online")
    until(lambda: "Offline" in bob.get("/friends/").text, "Ann to be offline")


@pytest.mark.parametrize("word", ["showing", "seen", "answered"])
def test_what_a_page_says_of_an_invite_decides_who_else_gets_it(server, player, code, word):
    ann, bob = sign_up(server), sign_up(server)
    ann.submit("/friends/", name=bob.name)
    bob.submit("/friends/", name=ann.name)
    player(server, cookies=dict(ann.cookies)).join().do("lock", on=True)
    ann.submit(f"/friends/?table={code}", do=f"invite:{bob.name}")

    def say(socket, type):
        socket.send(json.dumps({"type": type, "id": invite["id"]}))
        return unheard(socket)

    def news(socket):
        """Of the next delivery: it ends an invite that never was, and then come the real ones."""
        frames = []
        for _delivery in range(2):
            socket.send('{"type": "showing", "id": 0}')
            frames += iter(lambda: json.loads(socket.recv(timeout=60)), {"type": "invite_ended", "id": 0})
        return [frame["type"] for frame in frames if frame["type"].startswith("invite")]

    with bob.socket("/ws/friends/") as phone, bob.socket("/ws/friends/") as laptop:
        invite = hear(phone, "invite")
        assert hear(laptop, "invite") == invite
        with ann.socket("/ws/friends/") as somebody_elses:
            say(somebody_elses, "showing")
            say(somebody_elses, "answered")
        say(phone, word)
        assert news(laptop) == (["invite_ended"] if word == "answered" else [])
        with bob.socket("/ws/friends/") as reloaded:
            assert news(reloaded) == (["invite"] if word == "showing" else [])
    assert player(server, cookies=dict(bob.cookies)).join().state["you"] == 1
