"""A bad message gets its error, and changes nothing."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.rigging import stored_table
from tests.support.tables import start_game

TYPES = [
    "join",
    "configure",
    "start",
    "play",
    "flip",
    "pick_up",
    "hint",
    "ready",
    "end_game",
    "play_again",
    "sit",
    "pause",
    "nudge",
    "lend",
    "back",
    "lock",
    "admit",
    "remove",
    "make_host",
    "give_seat",
    "signal",
    "ice",
    "pong",
    "state",
]
FIELDS = [
    "name",
    "tab",
    "resume",
    "watch",
    "preset",
    "options",
    "move",
    "hand",
    "table",
    "slot",
    "round",
    "game",
    "on",
    "seat",
    "peer",
    "to",
    "data",
]


@pytest.fixture
def seated(server, player):
    players = [player(server, name).join() for name in ("Ann", "Bob")]
    start_game(players)
    return players


def errors_after(player, frame):
    player.drain()
    player.socket.send(frame)
    return [(frame["type"], frame.get("code")) for frame in player.drain()]


def test_malformed_frames_are_bad_messages(server, code, seated):
    ann, _ = seated
    before, move = stored_table(server, code), ann.state["move"]
    deep = {"type": "signal", "to": "x", "data": json.loads('{"a":' * 20 + "1" + "}" * 20)}
    for frame in [
        b'{"type": "ping"}',
        "not json",
        "[]",
        "null",
        '{"type": 4}',
        '{"type": "dance"}',
        '{"type": "chat", "text": "\\ud800"}',
        '{"type": "play", "move": NaN}',
        "[" * 50_000,
        '{"type": "ping", "x": ' + "[" * 5000 + "]" * 5000 + "}",
        json.dumps(deep),
        *(
            json.dumps({"type": "play", "move": move} | fields)
            for fields in [
                {"move": str(move)},
                {"move": True},
                {"hand": "2C"},
                {"hand": ["2C\n"]},
                {"table": [-1]},
            ]
        ),
        json.dumps({"type": "flip", "move": move}),
    ]:
        assert errors_after(ann, frame) == [("error", "bad_message")], frame[:80]
    assert stored_table(server, code) == before


def test_each_refusal_has_its_code(server, code, seated, player):
    ann, bob = seated
    watcher = player(server, "Cy").join()
    before, move = stored_table(server, code), ann.state["move"]
    assert player(server).connect().ask("start") == "not_allowed"
    assert player(server).connect().ask("join", name=" ") == "bad_message"
    assert player(server).connect().ask("join") == "bad_message"
    assert player(server, cookies={"swipe_browser": ""}).connect().ask("join", name="Di") == "not_allowed"
    assert ann.ask("join", name="Ann") == "not_allowed"
    assert watcher.ask("play", move=move, hand=["2C"]) == "not_allowed"
    assert watcher.ask("hint", move=move) == "not_allowed"
    assert bob.ask("end_game", game=1) == "not_allowed"
    assert ann.ask("configure", options={"players": 3}) == "not_allowed"
    assert ann.ask("ready", round=1) == "not_allowed"
    assert ann.ask("end_game", game=7) == "stale"
    assert bob.ask("play", move=move - 1, hand=["3C"]) == "stale"
    assert bob.ask("play", move=move, hand=["3C"]) == "not_your_turn"
    assert bob.ask("hint", move=move) == "not_your_turn"
    assert ann.ask("play", move=move, hand=["3C"]) == "illegal_move"
    assert ann.ask("flip", move=move, slot=0) == "illegal_move"
    assert ann.ask("pick_up", move=move) == "illegal_move"
    assert ann.frames[-2]["about"] == "pick_up"
    assert stored_table(server, code) == before


def test_a_double_click_acts_once_even_when_a_swipe_keeps_the_turn(seated):
    ann, _ = seated
    move = ann.state["move"]
    ann.send("play", move=move, hand=["TS"], table=[])
    assert ann.ask("play", move=move, hand=["TS"], table=[]) == "stale"
    assert (ann.state["move"], ann.state["turn"], ann.state["cleared"]) == (move + 1, 0, 2)


def test_a_hint_can_be_sent_back_as_the_move(seated):
    ann, _ = seated
    ann.send("hint", move=ann.state["move"])
    hint = ann.next("hint")
    assert hint["reason"]
    assert ann.do(**hint["action"], move=hint["move"])["move"] == hint["move"] + 1


def test_bad_options_name_their_cause_and_options_can_be_sent_back(server, player):
    ann = player(server, "Ann").join()
    before = ann.state
    for fields in [
        {"preset": "poker"},
        {"options": {"players": 9}},
        {"options": {"target": "500"}},
        {"options": {"wilds": 1}},
        {"options": {"hand_size": 5}},
        {"options": {"robot_level": "genius"}},
        {"options": {"colour": "red"}},
        {"options": {"players": 8, "decks": 2}},
    ]:
        assert ann.ask("configure", **fields) == "bad_options", fields
    assert "Use 3 decks" in ann.frames[-2]["message"]
    assert ann.state == before
    assert ann.do("configure", options=before["options"])["options"] == before["options"]


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters())
    | st.sampled_from(["2C", 0, 1]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(FIELDS) | st.text(), inner, max_size=4)
    ),
    max_leaves=8,
)
MESSAGES = st.builds(
    lambda type, fields: json.dumps({"type": type, **fields}),
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=5),
)


def test_generated_junk_never_raises_or_changes_a_table(start_server, code, player):
    server = start_server()
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    start_game([ann, bob])
    before = stored_table(server, code)

    @settings(max_examples=600, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(MESSAGES | VALUES.map(json.dumps) | st.text(min_size=1) | st.binary(min_size=1))
    def junk_from_bob(frame):
        # The one request that Bob, who neither hosts nor is on turn, could make by luck.
        if not (isinstance(frame, str) and '"pause"' in frame and '"on": true' in frame):
            assert ("error", "unavailable") not in errors_after(bob, frame)

    junk_from_bob()
    assert stored_table(server, code) == before
    assert "Traceback" not in server.log
    assert ann.do("play", move=before.move, hand=["2C"])["turn"] == 1
