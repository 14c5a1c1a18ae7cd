"""Someone who is shut out stays out, and an erased name is nowhere."""

import json
import re

import pytest

from tests.players.home import FORMER, chat, deal, knocker, play, seats
from tests.support.accounts import PASSWORD, new_name
from tests.upgrade.site import play_try


def test_a_new_password_ends_the_browser_on_which_she_was_once_a_guest(home):
    tablet = home.guest("Gran")
    ann, gran = home.guest("Ann").sit(), tablet.sit()
    deal(ann, gran)
    as_gran = tablet.players["Gran"]
    tablet.sign_up(player=as_gran).sit()
    phone = home.guest()
    phone.sign_in(tablet.account)
    phone.form("/accounts/password/change/")(oldpassword=PASSWORD, password1="a new password")

    assert tablet.players == {}
    assert tablet.answer(player=as_gran)["code"] == "not_allowed"
    assert tablet.sit(name="Gran").state["hand"] == []
    assert phone.sit().state["hand"] == gran.state["hand"]


def test_a_new_password_ends_the_browsers_that_opened_her_link(home):
    home.keep()
    phone = home.member_with_account("Gran")
    token = home.listed("Gran")["token"]
    tablet = home.guest("Gran").open_link(token)
    tablet.sit()
    phone.form("/accounts/password/change/")(oldpassword=PASSWORD, password1="a new password")
    assert home.listed("Gran")["token"] != token
    assert tablet.answer(token=token)["code"] == "not_allowed"
    assert (tablet.table, tablet.answer()["type"]) == (None, "knocking")
    assert seats(phone.sit())[1] == "Gran"


def a_visitor_who_becomes_a_member_by_link(home, host, *, leaves_first=False):
    phone = home.guest("Vic")
    page = phone.knock()
    host.do("admit", peer=knocker(host))
    if leaves_first:
        page.do("leave")
    phone.open_link(home.add("Victor")).sit()
    return phone


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_visitor_who_became_a_member_and_was_removed_must_knock(home, leaves_first):
    phone = a_visitor_who_becomes_a_member_by_link(home, home.keep(), leaves_first=leaves_first)
    home.manage("Victor", "remove")
    assert phone.answer(name="Vic")["type"] == "knocking"
    assert phone.table is None


def test_both_browsers_of_a_member_who_was_merged_and_erased_must_knock(home):
    phone, tablet = a_visitor_who_becomes_a_member_by_link(home, home.keep()), home.member("Grandad")
    tablet.sit()
    home.manage("Grandad", "merge", twin=home.key_of("Victor"))
    home.manage("Grandad", "erase")
    assert [browser.answer(name="Vic")["type"] for browser in (phone, tablet)] == ["knocking", "knocking"]


@pytest.mark.parametrize("whose", ["a stranger's", "a player's", "a member's"])
def test_a_removed_tv_must_knock(home, whose):
    ann = home.keep() if whose == "a member's" else home.guest("Ann").sit()
    browser = home.member("Bob") if whose == "a member's" else home.guest("Bob")
    if whose == "a player's":
        browser.sit()
    ann.do("remove", peer=browser.sit(watch=True).state["peer"])
    assert browser.answer(watch=True)["type"] == "knocking"


def test_someone_whom_the_host_has_blocked_knocks_at_a_locked_table(home):
    anns, eves = home.account("Ann"), home.account("Eve")
    ann, eve = anns.sit(), eves.sit()
    ann.do("lock", on=True)
    eve.do("leave")
    anns.submit("/friends/", do=f"block:{eves.account}")
    assert eves.answer()["type"] == "knocking"


@pytest.mark.parametrize("how", ["by an organiser", "by leaving", "by deleting the account"])
def test_erasing_reaches_every_round_deal_sheet_and_chat_line_under_every_name(home, how):
    first, second, on_paper = new_name("Zoe"), new_name("Zed"), new_name("Zia")
    ann = home.keep()
    browser = home.member_with_account(first[:10]) if "account" in how else home.member(first[:10])
    names = [first[:10], second, on_paper]
    page = browser.sit()
    page.do("chat", text="Hello")
    game = play(ann, page)
    home.save_real_cards({"Ann": home.ann.name, on_paper: names[0]})
    table = browser.form(home.path("week/"))().text
    play_try(browser, re.search(r"/t/\w+/week/play/\w+/", table)[0])
    home.manage(names[0], "rename", name=second)

    if how == "by an organiser":
        home.manage(second, "erase")
    elif how == "by leaving":
        browser.form(home.path("leave/"))(erase="on")
    else:
        browser.delete_account()
    assert home.last_game() == home.ann.replay(game)["names"] == [home.ann.name, FORMER]
    stored = home.everything_stored()
    assert [name for name in names if name in stored] == []


def test_erasing_a_member_who_came_as_a_guest_reaches_the_games_from_before_the_table_was_kept(home):
    home.ann, name = home.account("Ann"), new_name("Zoe")
    ann, zoe = home.ann.sit(), home.guest(name).sit()
    zoe.do("chat", text="Hello")
    game = play(ann, zoe)
    ann.do("keep", name="Sunday cards")
    home.manage(name, "erase")
    assert home.last_game() == home.ann.replay(game)["names"] == [home.ann.name, FORMER]
    page = home.ann.sit()
    page.do("play_again", game=1)
    assert name not in str(page.frames)


def test_a_deleted_account_leaves_its_name_nowhere_even_from_when_it_was_a_guest(home):
    browser = home.guest(as_guest := new_name("Zoe"))
    ann, zoe = home.guest("Ann").sit(), browser.sit()
    zoe.do("chat", text="Hello")
    play(ann, zoe)
    ann.do("play_again", game=1)
    browser.name = "Zed"
    zed = browser.sign_up(player=browser.players[as_guest]).sit()
    deal(ann, zed)
    zed.do("pause", on=True)
    browser.delete_account()
    stored = home.everything_stored()
    assert [name for name in (as_guest, browser.account) if name in stored] == []


def test_erasing_leaves_a_namesake_alone(home):
    ann, member = home.keep(), home.member("Mom")
    visitor = home.guest("Mom").knock()
    ann.do("admit", peer=knocker(ann))
    visitor.do("chat", text="I am the other Mom")
    game = play(ann, visitor)
    [_, name] = home.ann.replay(game)["names"]
    home.save_real_cards({"Ann": home.ann.name, "Mom": None})
    home.manage("Mom", "erase")
    assert member.table is None
    assert home.last_game()[1] == "Mom"
    assert home.ann.replay(game)["names"][1] in (name, "Mom")
    assert [text for _, text in chat(home.ann.sit())] == ["I am the other Mom"]


def test_an_organiser_can_erase_a_former_member(home):
    ann, name = home.keep(), new_name("Rex")
    play(ann, home.member(name).sit())
    address = home.page_about(name)
    home.manage(name, "remove")
    assert home.last_game()[1] == name
    home.ann.form(home.path("members/"), address)(action="erase")
    assert home.last_game()[1] == FORMER
    assert name not in home.everything_stored()


@pytest.mark.parametrize("how", ["deleted", "banned"])
def test_funtistics_calls_a_rival_whose_account_has_ended_a_former_player(home, how):
    anns, bobs = home.account("Ann"), home.account("Bob")
    play(anns.sit(), bobs.sit())
    if how == "deleted":
        bobs.delete_account()
    else:
        home.server.sql("UPDATE accounts_user SET is_active = false WHERE username = %s", bobs.account)
    page = " ".join(anns.get(f"/players/{anns.account}/").text.split())
    assert ("1 former player" in page, "1 guest" in page, bobs.account in page) == (True, False, False)


def test_a_backup_has_an_unfinished_score_sheet_without_its_erased_player(home):
    home.keep()
    home.add(gran := new_name("Gran"))
    sheet = {"names": [gran, "Zed"], "entries": [["0", "K K 10+7"]]}
    home.ann.form("/score/save/")(sheet=json.dumps(sheet), member=[home.key_of(gran), ""])
    home.manage(gran, "erase")
    stored = home.everything_stored()
    assert ("K K 10+7" in stored, gran in stored) == (True, False)
