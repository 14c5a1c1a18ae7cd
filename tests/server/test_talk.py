"""Chat, signals and ICE servers over real sockets."""

import base64
import hmac
import time

from game.consumers.player import REACTION_BURST
from tests.support.programs import until

TALK = ("chat", "signal", "ice")


def talk_to(player):
    player.drain()
    return [frame for frame in player.frames if frame["type"] in TALK]


def refusal(player, type, **fields):
    player.send(type, **fields)
    error = player.next("error")
    assert error["about"] == type
    return error["code"], error["message"]


def test_a_signal_reaches_its_addressee_alone_under_the_senders_real_name(server, player):
    ann, bob, cat = (player(server, name).join() for name in ("Ann", "Bob", "Cat"))
    data = {"sdp": "v=0\r\n", "nested": [{"a": None}]}
    ann.do("signal", to=bob.state["peer"], data=data, **{"from": cat.state["peer"]})
    assert talk_to(bob) == [{"type": "signal", "from": ann.state["peer"], "data": data}]
    assert talk_to(ann) == talk_to(cat) == []


def test_bad_signals_and_lines_get_a_clear_error_and_reach_nobody(server, player, code):
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    elsewhere = player(server, "Dan", code=f"{code}X").join()
    to = bob.state["peer"]

    assert refusal(ann, "signal", to=to, data={"sdp": "v" * 100_000}) == (
        "bad_message",
        "A signal can hold 96 KB at most.",
    )
    for fields in ({"to": to, "data": "text"}, {"to": to}, {"data": {}}, {"to": 1, "data": {}}):
        assert refusal(ann, "signal", **fields)[0] == "bad_message"
    for wrong in ("nobody", "", ann.state["peer"], elsewhere.state["peer"]):
        assert refusal(ann, "signal", to=wrong, data={}) == (
            "not_allowed",
            "There is nobody else at this table by that peer.",
        )
    for empty in ("", " \n\t", "\u200b\x00"):
        assert refusal(ann, "chat", text=empty) == ("bad_message", "Type something to send.")
    assert refusal(ann, "chat", text="x" * 501) == (
        "bad_message",
        "A chat line can have 500 characters at most; this has 501.",
    )
    assert talk_to(ann) == talk_to(bob) == talk_to(elsewhere) == []


def test_nobody_outside_the_table_can_talk_or_listen(server, player):
    ann, removed, left, replaced = (player(server, name).join() for name in ("Ann", "Bob", "Cat", "Dan"))
    new_tab = player(server, "Dan", cookies=replaced.cookies).join()
    ann.do("remove", peer=removed.state["peer"])
    left.do("leave")
    ann.do("lock", on=True)
    knocking = player(server, "Eve").knock()
    knock = ann.sees(lambda state: state["knocks"])["knocks"][0]

    ann.do("chat", text="Just us")
    for peer in (removed.state["peer"], left.state["peer"], knock["peer"]):
        assert ann.ask("signal", to=peer, data={}) == "not_allowed"
    ann.do("signal", to=replaced.state["peer"], data={})
    for outsider in (removed, left, replaced, knocking):
        assert outsider.ask("chat", text="Let me in") == "not_allowed"
        assert outsider.ask("signal", to=ann.state["peer"], data={}) == "not_allowed"
        assert outsider.ask("ice") == "not_allowed"
        assert talk_to(outsider) == []
    assert [frame["text"] for frame in talk_to(ann)] == ["Just us"]
    assert [frame["type"] for frame in talk_to(new_tab)] == ["chat", "signal"]

    ann.do("admit", peer=knock["peer"])
    ann.do("chat", text="Welcome")
    assert [frame["text"] for frame in talk_to(knocking)] == ["Welcome"]


def test_the_last_fifty_lines_follow_a_reload(server, player):
    ann = player(server, "Ann").join()
    for number in range(1, 53):
        ann.send("chat", text=f" Line {number} ")
    assert [(line["id"], line["earlier"]) for line in talk_to(ann)] == [(n, False) for n in range(1, 53)]
    ann.close()

    reloaded = player(server, "Ann", cookies=ann.cookies).join()
    each = {"type": "chat", "name": "Ann", "peer": ann.state["peer"], "earlier": True}
    assert talk_to(reloaded) == [each | {"id": n, "text": f"Line {n}"} for n in range(3, 53)]


def test_no_ice_server_is_named_by_default(server, player):
    ann = player(server, "Ann").join()
    ann.send("ice")
    assert ann.next("ice") == {"type": "ice", "servers": [], "relay_only": False, "renew_in": None}


def test_two_processes_relay_in_order_and_sign_each_players_credentials(start_pair, player):
    urls = ["turn:127.0.0.1:3478", "turn:127.0.0.1:3478?transport=tcp"]
    one, two = start_pair(SWIPE_TURN_URLS=", ".join(urls), SWIPE_TURN_SECRET="between-us")
    ann, bob = player(one, "Ann").join(), player(two, "Bob").join()

    for sender, hearer in [(bob, ann), (ann, bob)]:
        sender.sees(lambda state: state["seats"][1]["peer"])
        for number in range(20):
            sender.send("signal", to=hearer.state["peer"], data={"number": number})
        assert [hearer.next("signal")["data"]["number"] for _ in range(20)] == list(range(20))
    ann.do("chat", text="Hello over there")
    assert bob.next("chat")["text"] == "Hello over there"

    for person in (ann, bob):
        asked_at = int(time.time())
        person.send("ice")
        ice = person.next("ice")
        [relay] = ice["servers"]
        lapses, peer = relay["username"].split(":")
        assert (relay["urls"], peer, ice["renew_in"]) == (urls, person.state["peer"], 1800)
        assert asked_at <= int(lapses) - 3600 <= time.time()
        assert base64.b64decode(relay["credential"]) == hmac.digest(
            b"between-us", relay["username"].encode(), "sha1"
        )
        assert "between-us" not in str(person.frames)

    ann.do("remove", peer=bob.state["peer"])
    until(lambda: bob.frames[-1]["type"] == "removed", "Bob to be told")
    assert ann.ask("signal", to=bob.state["peer"], data={}) == "not_allowed"
    assert bob.ask("signal", to=ann.state["peer"], data={}) == "not_allowed"


def test_a_reaction_reaches_everyone_let_in_on_any_process_and_is_not_kept(start_pair, player):
    one, two = start_pair()
    ann, bob, tv = player(one, "Ann").join(), player(two, "Bob").join(), player(two).join(watch=True)
    ann.do("lock", on=True)
    knocker = player(two, "Dan").knock()
    knocker.next("knocking")
    assert refusal(knocker, "react", reaction="wow")[0] == "not_allowed"
    assert refusal(ann, "react", reaction="<b>")[0] == "bad_message"
    version = ann.sees(lambda state: state["knocks"])["version"]
    ann.send("react", reaction="clap")
    for hearer in ann, bob, tv:
        assert hearer.next("reaction") == {"type": "reaction", "peer": ann.state["peer"], "reaction": "clap"}
    assert ann.state["version"] == version
    ann.do("admit", peer=ann.state["knocks"][0]["peer"])
    knocker.next("state")
    knocker.drain()
    assert "reaction" not in {frame["type"] for frame in knocker.frames}


def test_a_run_of_reactions_is_cut_short_and_chat_is_not(start_server, player):
    server = start_server(SWIPE_RATE_LIMITS="on")
    ann = player(server, "Ann").join()
    answers = [ann.ask("react", reaction="hurry") for _ in range(4 * REACTION_BURST)]
    assert answers[:REACTION_BURST] == [None] * REACTION_BURST
    assert "rate_limited" in answers
    ann.do("chat", text="Sorry")
