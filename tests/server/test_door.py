"""The door and a change of device, over real sockets."""

import json

import pytest

from realtime.socket import SIGNED_OUT
from tests.support.accounts import PASSWORD, Visitor, sign_up
from tests.support.programs import until
from tests.support.rigging import rig, seconds_pass


def chat(player):
    player.drain()
    return [frame["text"] for frame in player.frames if frame["type"] == "chat"]


def told(player):
    player.drain()
    return {frame["type"] for frame in player.frames} - {"pong"}


def stored_chat(server, code):
    return server.sql("SELECT text FROM game_chatline WHERE table_id = %s", code)


def admit(host, knocker):
    knocker.knock().next("knocking")
    host.do("admit", peer=host.sees(lambda state: state["knocks"])["knocks"][0]["peer"])
    knocker.next("state")
    return knocker


@pytest.fixture
def admin(server):
    boss = sign_up(server)
    server.sql("UPDATE accounts_user SET is_staff = TRUE, is_superuser = TRUE WHERE username = %s", boss.name)
    return boss


def test_someone_removed_gets_nothing_when_the_others_leave_and_is_told_that_nobody_is_there(
    server, player, code
):
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    ann.do("lock", on=True)
    eve = admit(ann, player(server, "Eve"))
    ann.do("remove", peer=eve.state["peer"])
    ann.do("chat", text="Just us")
    again = player(server, "Eve", cookies=eve.cookies).knock()
    assert again.next("knocking") == {"type": "knocking", "reason": "removed", "host_here": True}
    for leaver in (ann, bob):
        leaver.do("leave")
    assert again.next("knocking")["host_here"] is False
    assert (told(again), stored_chat(server, code)) == ({"knocking"}, [])


def test_a_knocker_does_not_inherit_the_lobby_or_chat_of_a_host_who_stays_away(server, player, code):
    ann = player(server, "Ann").join()
    ann.do("lock", on=True)
    ann.do("chat", text="Just us")
    eve = player(server, "Eve").knock()
    assert eve.next("knocking")["reason"] == "locked"
    ann.close()
    assert eve.next("knocking")["host_here"] is False
    rig(server, code, seconds_pass(301))
    until(lambda: not stored_chat(server, code), "the seat to lapse")
    assert told(eve) == {"knocking"}


@pytest.mark.parametrize("with_tv", [False, True])
def test_the_next_visitor_to_a_table_that_all_have_left_finds_no_chat_and_no_game(server, player, with_tv):
    ann = player(server, "Ann").join()
    if with_tv:
        player(server).join(watch=True)
    ann.do("start")
    ann.do("chat", text="Just us")
    ann.do("leave")
    eve = player(server, "Eve").join()
    assert (eve.state["phase"], chat(eve)) == ("lobby", [])


def test_a_line_written_during_a_knock_stays_unread_after_a_reload_and_on_another_process(start_pair, player):
    one, two = start_pair()
    ann = player(one, "Ann").join()
    ann.do("lock", on=True)
    bob = player(two, "Bob").knock()
    peer = ann.sees(lambda state: state["knocks"])["knocks"][0]["peer"]
    ann.do("chat", text="Shall we?")
    ann.do("admit", peer=peer)
    ann.do("chat", text="Welcome")
    assert bob.next("chat")["text"] == "Welcome"
    assert chat(player(one, "Bob", cookies=bob.cookies).join()) == ["Welcome"]


@pytest.mark.parametrize("ending", ["block", "remove", "leave"])
def test_an_invite_its_pop_up_and_its_way_past_the_lock_end_together(server, player, code, ending):
    ann, bob = sign_up(server), sign_up(server)
    ann.submit("/friends/", name=bob.name)
    bob.submit("/friends/", name=ann.name)
    host = player(server, "Cy").join()
    inviter = player(server, cookies=dict(ann.cookies)).join()
    with bob.socket("/ws/friends/") as news:
        ann.submit(f"/friends/?table={code}", do=f"invite:{bob.name}")
        invite = json.loads(news.recv(timeout=60))
        news.send(json.dumps({"type": "seen", "id": invite["id"]}))
        if ending == "leave":
            inviter.do("leave")
        else:
            ann.submit("/friends/", do=f"{ending}:{bob.name}")
        host.do("lock", on=True)
        assert json.loads(news.recv(timeout=60)) == {"type": "invite_ended", "id": invite["id"]}
    assert player(server, cookies=dict(bob.cookies)).knock().next("state", "knocking")["type"] == "knocking"


def test_a_ban_frees_the_seat_at_once_and_is_told_at_the_table_and_on_the_next_page(server, player, admin):
    ann = sign_up(server)
    bob = player(server, "Bob").join()
    seat = player(server, cookies=dict(ann.cookies)).join()
    [[pk]] = server.sql("SELECT id FROM accounts_user WHERE username = %s", ann.name)
    admin.submit("/admin/accounts/user/", action="ban", _selected_action=pk)
    assert [each["kind"] for each in bob.do("start")["seats"]] == ["person", *["robot"] * 3]
    assert (seat.next("removed")["reason"], seat.hung_up()) == ("banned", SIGNED_OUT)
    assert ["This account is banned" in ann.get("/").text for _ in range(2)] == [True, False]


def test_a_deleted_accounts_other_device_is_told_so(server, player):
    ann = sign_up(server)
    seat = player(server, cookies=dict(ann.cookies)).join()
    ann.submit("/account/delete/", password=PASSWORD)
    assert seat.next("removed", "account_ended")["reason"] == "deleted"


@pytest.mark.parametrize("resume", [True, False])
def test_a_player_who_was_away_when_the_table_was_closed_is_told_once(server, player, code, admin, resume):
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    ann.do("start")
    ann.close()
    bob.sees(lambda state: state["seats"][0]["away"])
    admin.submit("/admin/game/savedtable/", action="close_tables", _selected_action=code, sure="yes")
    assert ann.knock(resume=resume).next("state", "closed")["type"] == "closed"
    assert ann.join().state["phase"] == "lobby"


def test_a_move_link_survives_a_preview_works_once_and_is_neither_stored_nor_logged(server, player, code):
    laptop = player(server, "Mom").join()
    before = laptop.do("start")
    laptop.do("lock", on=True)
    laptop.send("move_link")
    link = laptop.next("move_link")
    assert link["url"] == f"{server.url}/t/{code}/move/#{link['token']}"
    assert link["token"] not in str(server.sql("SELECT state FROM game_savedtable WHERE code = %s", code))
    browser = Visitor(server)
    assert browser.get(link["url"]).status_code == 200

    phone = player(server, cookies=dict(browser.cookies)).join(token=link["token"])
    assert (phone.state["you"], phone.state["peer"]) == (before["you"], before["peer"])
    laptop.next("replaced")
    for token in (link["token"], "a guess", ""):
        assert player(server, "Eve").knock(token=token).next("error")["code"] == "not_allowed"
    assert "Your name" not in browser.get(f"/t/{code}/").text
    assert code in browser.get("/").text
    assert link["token"] not in server.log


def test_only_someone_seated_gets_a_move_link(server, player):
    player(server, "Ann").join()
    assert player(server).join(watch=True).ask("move_link") == "not_allowed"


def test_a_claimed_seat_keeps_its_chat_and_the_old_device_wakes_to_replaced(server, player):
    ann, laptop = (player(server, name).join() for name in ("Ann", "Mom"))
    ann.do("start")
    laptop.close()
    ann.sees(lambda state: state["seats"][1]["away"])
    phone = player(server, "Mom").join()
    phone.do("chat", text="It's me")
    phone.do("claim", seat=1)
    ann.do("give_seat", seat=1, peer=ann.sees(lambda state: state["claims"])["claims"][0]["peer"])
    assert laptop.knock(resume=True).next("state", "replaced")["type"] == "replaced"
    assert (laptop.join().state["you"], laptop.next("chat")["peer"]) == (1, phone.state["peer"])
