"""The round's log over real sockets."""

from tests.support.player import play_until


def moves_told(player):
    states = [frame for frame in player.frames if frame["type"] == "state"]
    return [(state["move"], state["events"]) for state in states if state["move"] and state["events"]]


def test_the_log_follows_a_rounds_first_state_and_is_whole_after_a_restart(start_server, player):
    server = start_server()
    players = ann, bob = player(server, "Ann").join(), player(server, "Bob").join()
    ann.do("configure", options={"players": 2})
    ann.do("start")
    assert [frame["type"] for frame in ann.frames[-3:]] == ["state", "log", "pong"]
    assert ann.frames[-2]["moves"] == []
    play_until(players, lambda state: state["move"] >= 8)
    ann.drain()
    told = moves_told(ann)
    assert [frame["type"] for frame in ann.frames].count("log") == 1

    server.kill()
    server.start()
    for returning in bob.join(resume=True), player(server).join(watch=True):
        moves = returning.next("log")["moves"]
        assert [(move["move"], move["events"]) for move in moves] == told
        assert not any(move["by_robot"] for move in moves)
