import urllib.request

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.accounts import sign_up
from tests.support.programs import until
from tests.support.tables import ANN_TO_WIN, cards_in_play, start_game


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "http://127.0.0.1:1"])
def test_another_origin_is_refused(server, code, origin):
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://127.0.0.1:{server.port}/ws/table/{code}/", origin=origin, proxy=None),
    ):
        pass


def test_codes_are_normalised_in_both_addresses(server, code, player):
    typed = f"{code[:3].lower()}-{code[3:5]}%20{code[5:]}"
    with urllib.request.urlopen(f"{server.url}/t/{typed}/") as page:
        assert page.url == f"{server.url}/t/{code}/"
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    player(server, "Ann").join()
    assert player(server, "Bob", code=typed).join().state["you"] == 1
    with pytest.raises(InvalidStatus, match="403"):
        player(server, code="ab").connect()


def test_a_second_tab_takes_over_and_the_first_can_play_here(server, player):
    first, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    start_game([first, bob])
    position = cards_in_play(first.state)
    second = player(server, "Ann", cookies=first.cookies).join()
    first.next("replaced")
    assert cards_in_play(second.state) == position
    assert first.ask("play", move=second.state["move"], hand=["2C"]) == "not_allowed"

    first.close()
    assert first.knock(resume=True).next("replaced", "state")["type"] == "replaced"
    assert first.do("join", tab=first.tab)["you"] == 0
    second.next("replaced")
    assert not any(
        seat["away"] for frame in bob.frames if frame["type"] == "state" for seat in frame["seats"]
    )


def test_a_newer_socket_of_the_same_tab_closes_the_older_one(server, player):
    old = player(server, "Ann").join()
    new = player(server, "Ann", cookies=old.cookies).join(tab=old.tab, resume=True)
    assert (old.hung_up(), new.state["seats"][0]["visit"]) == (4000, 1)


def test_knocking_admission_removal_and_leaving(server, player):
    ann = player(server, "Ann").join()
    ann.do("lock", on=True)
    bob = player(server, "Bob").knock()
    bob.next("knocking")
    ann.do("start")
    assert [frame["type"] for frame in bob.drain()] == []
    peer = ann.state["knocks"][0]["peer"]
    ann.do("admit", peer=peer)
    assert bob.next("state")["you"] == 1
    ann.do("remove", peer=peer)
    bob.next("removed")
    assert ann.state["seats"][1]["kind"] == "robot"
    ann.send("leave")
    ann.next("left")
    assert bob.drain() == []


def test_a_guest_with_an_accounts_name_is_marked(server, code, player):
    server.swipe("shell", "-c", f"User.objects.create_user('N{code}')")
    seat = player(server, f"n{code}".lower()).join().state["seats"][0]
    assert (seat["name"], seat["account"]) == (f"n{code.lower()} (guest)", False)


def test_old_tables_are_pruned_without_cron_and_results_are_not(start_server, code, player):
    server = start_server()
    for table in (code, "RECENT"):
        ann, bob = (player(server, name, code=table).join() for name in ("Ann", "Bob"))
        start_game([ann, bob], ANN_TO_WIN)
        ann.do("chat", text="Well played")
        ann.do("play", move=ann.state["move"], hand=["2C"])
    server.kill()
    for table, days in [(code, 31), ("RECENT", 29)]:
        server.sql(
            "UPDATE game_savedtable SET changed_at = datetime('now', %s) WHERE code = %s",
            f"-{days} days",
            table,
        )
    server.start()
    until(lambda: server.sql("SELECT code FROM game_savedtable") == [("RECENT",)], "the pruning")
    assert server.sql("SELECT table_id FROM game_chatline") == [("RECENT",)]
    assert server.sql("SELECT count(*) FROM game_gameresult") == [(4,)]


def test_a_deleted_account_leaves_its_seat_and_its_chat(server, code, player):
    account = sign_up(server)
    ann = player(server, cookies=account.cookies.get_dict()).join()
    bob = player(server, "Bob").join()
    start_game([ann, bob])
    ann.do("chat", text="From Ann")
    bob.do("chat", text="From Bob")
    server.swipe("shell", "-c", f"User.objects.named('{account.name}').delete()")
    assert bob.sees(lambda state: state["seats"][0]["kind"] == "robot")["host"] == 1
    newcomer = player(server, "Cy").join()
    assert [frame["text"] for frame in newcomer.drain() if frame["type"] == "chat"] == ["From Bob"]


def test_a_malformed_next_address_is_ignored(server):
    with urllib.request.urlopen(f"{server.url}/accounts/login/?next=http://[") as page:
        assert page.status == 200
