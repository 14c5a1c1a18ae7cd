"""An upgrade in mid-game on PostgreSQL and Redis: stop, migrate, start."""

import pytest

from realtime.socket import RECONNECT
from tests.support import release
from tests.support.accounts import PASSWORD, Visitor
from tests.support.player import is_over, play_until
from tests.support.server import Server


@pytest.fixture
def start_previous(tmp_path, postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "SECRET_KEY": "shared by both"}
    (tmp_path / "data").mkdir()
    server = Server(tmp_path / "data", root=release.unpack(tmp_path / "release"), **shared)
    yield server.start(), shared
    server.kill()


def test_a_locked_game_carries_over_and_its_open_pages_reconnect(start_previous, start_server, player):
    old, shared = start_previous
    account = Visitor(old)
    account.submit("/accounts/signup/", username="Ann", email="ann@example.org", password1=PASSWORD)
    ann = player(old, cookies=dict(account.cookies)).join()
    bob, eve = (player(old, name).join() for name in ("Bob", "Eve"))
    ann.do("remove", peer=eve.state["peer"])
    ann.do("lock", on=True)
    ann.do("chat", text="Before the upgrade")
    ann.do("configure", options={"players": 2, "rounds": 1})
    hand = ann.do("start")["hand"]

    old.stop()
    new = start_server(**shared)
    assert (ann.join(new, resume=True).state["hand"], ann.next("chat")["text"]) == (
        hand,
        "Before the upgrade",
    )
    ann.send("move_link")
    token = ann.next("move_link")["token"]
    assert bob.join(new, resume=True).state["you"] == 1
    assert eve.knock(new).next("state", "knocking")["reason"] == "removed"
    assert player(new, "Di").knock().next("state", "knocking")["reason"] == "locked"
    phone = player(new).join(token=token)
    play_until([phone, bob], is_over)


def test_this_release_sends_the_players_of_a_later_ones_table_to_find_another_process(server, player, code):
    ann = player(server, "Ann").join()
    later = (
        "UPDATE game_savedtable SET format = format + 1, version = version + 1 WHERE code = %s RETURNING *"
    )
    row = server.sql(later, code)
    assert ann.hung_up() == RECONNECT
    assert ann.knock(resume=True).next("error")["code"] == "unavailable"
    assert server.sql("SELECT * FROM game_savedtable WHERE code = %s", code) == row
