"""A seat, a membership and a game belong to a player, whatever the device."""

import re
from datetime import date, timedelta

import pytest

from tests.players.home import (
    Forms,
    chat,
    claim,
    deal,
    finish,
    go_away,
    knocker,
    move_link,
    play,
    seats,
)
from tests.support.player import play_until
from tests.support.programs import until


def borrow(browser, owner, *, by, host):
    """Gives the page on which `browser` now plays the owner's seat."""
    if by == "move link":
        return browser.sit(token=move_link(owner))
    go_away(owner, seen_by=host)
    page = browser.sit()
    claim(page, owner.state["you"], confirmed_by=host)
    return page


@pytest.mark.parametrize("by", ["move link", "claim"])
def test_a_game_on_a_borrowed_phone_counts_for_its_player_and_the_phone_stays_its_owners(home, by):
    ann, grans, tims = home.keep(), home.member("Gran"), home.member("Tim")
    gran, as_tim = grans.sit(), tims.table["calendar"]
    deal(ann, gran)
    lent = borrow(tims, gran, by=by, host=ann)
    finish(ann, lent)
    assert home.last_game() == [home.ann.name, "Gran"]

    lent.do("leave")
    ann.do("play_again", game=1)
    assert (list(tims.players), tims.table["calendar"]) == (["Tim"], as_tim)
    assert seats(tims.sit()) == [home.ann.name, "Tim"]


@pytest.mark.parametrize("by", ["move link", "claim"])
def test_lending_a_phone_gives_up_nobodys_seat(home, by):
    ann, grans, tims = home.keep(), home.member("Gran"), home.member("Tim")
    gran, tim = grans.sit(), tims.sit()
    deal(ann, gran, tim)
    assert borrow(tims, gran, by=by, host=ann).state["hand"] == gran.state["hand"]
    assert seats(ann) == [home.ann.name, "Gran", "Tim"]
    assert tims.sit(player=home.listed("Tim")["id"]).state["hand"] == tim.state["hand"]


@pytest.mark.parametrize("by", ["move link", "claim"])
def test_a_borrowed_seat_opens_neither_the_members_pages_nor_her_earlier_rounds(home, by):
    ann = home.keep()
    gran = home.member("Gran").sit()
    earlier = play(ann, gran)
    ann.do("play_again", game=1)
    deal(ann, gran)
    phone = home.guest("Kim")
    if by == "claim":
        phone.knock()
        ann.do("admit", peer=knocker(ann))
    lent = borrow(phone, gran, by=by, host=ann)
    assert (phone.table, phone.replay(earlier), "Gran" in phone.players) == (None, None, False)
    finish(ann, lent)
    lent.do("leave")
    assert phone.answer(player=home.listed("Gran")["id"])["code"] == "not_allowed"


def test_a_new_account_takes_nothing_of_a_player_whom_it_did_not_choose(home):
    home.keep()
    tablet = home.member("Gran")
    assert "Whose account is this?" in tablet.get("/accounts/signup/").text
    tablet.name = "Tom"
    tablet.sign_up()
    assert tablet.get("/account/data/").json()["tables"] == []
    tablet.delete_account()
    assert home.listed("Gran")["id"] == tablet.players["Gran"]


def test_nobody_is_chosen_beforehand_on_a_shared_device_and_only_the_one_chosen_is_taken(home):
    home.keep()
    tablet = home.member("Gran").open_link(home.add("Tom"))
    assert "player" not in Forms(tablet.get("/accounts/signup/")).by_action["/accounts/signup/"]
    tablet.name = "Tom"
    tablet.sign_up(player=tablet.players["Tom"])
    assert [table["name"] for table in tablet.get("/account/data/").json()["tables"]] == ["Tom"]


def test_a_browser_cannot_be_or_take_a_player_for_whom_it_has_no_pass(home):
    home.keep()
    home.add("Gran")
    stranger, gran = home.guest("Eve"), home.listed("Gran")["id"]
    assert stranger.players == {}
    assert stranger.answer(player=gran)["code"] == "not_allowed"
    assert stranger.sign_up(player=gran).table is None


def test_one_press_by_an_organiser_gives_a_member_on_a_new_phone_her_seat_cards_and_record(home):
    ann = home.keep()
    lucia = home.member("Lucía").sit()
    deal(ann, lucia)
    go_away(lucia, seen_by=ann)
    phone = home.guest("lucia")
    page = phone.knock()
    ann.do("admit", peer=knocker(ann), **{"as": home.listed("Lucía")["id"]})
    assert page.sees(lambda state: state["you"] == 1)["hand"] == lucia.state["hand"]
    assert seats(ann) == [each["name"] for each in phone.table["members"]] == [home.ann.name, "Lucía"]
    assert ann.state["watchers"] == ann.state["knocks"] == []
    assert phone.get(home.path("home/")).ok


def test_a_host_who_is_no_organiser_makes_nobody_a_member(home):
    home.keep().do("leave")
    tim, phone = home.member("Tim").sit(), home.guest("Lucía")
    home.add("Lucía")
    phone.knock()
    tim.ask("admit", peer=knocker(tim), **{"as": home.listed("Lucía")["id"]})
    assert phone.table is None


def test_with_nobody_at_the_table_a_new_phone_waits_for_an_organiser_on_the_tables_page(home):
    home.keep().do("leave")
    home.add("Lucía")
    phone = home.guest("Lucia")
    page = phone.knock()
    assert page.next("state", "knocking")["type"] == "knocking"
    page.close()
    [request] = [each for each in Forms(home.ann.get(home.path("home/"))).by_action if "/devices/" in each]
    home.ann.form(home.path("home/"), request)(yes="yes")
    assert phone.table
    assert seats(phone.sit())[0] == "Lucía"


def test_a_visitor_who_opens_their_link_in_mid_game_keeps_the_seat_and_the_game(home):
    ann, phone = home.keep(), home.guest("Vic")
    vic = phone.knock()
    ann.do("admit", peer=knocker(ann))
    deal(ann, vic)
    page = phone.open_link(home.add("Victor")).sit()
    assert (page.state["you"], page.state["hand"]) == (1, vic.state["hand"])
    finish(ann, page)
    assert {each["name"] for each in phone.table["standings"]} == {home.ann.name, "Victor"}


def test_a_member_who_signs_in_is_offered_their_games_and_funtistics_counts_them(home):
    ann, phone, account = home.keep(), home.member("Gran"), home.account("Gran").account
    play(ann, phone.sit())
    gran = phone.players["Gran"]
    phone.sign_in(account)
    assert phone.figures["games"] == 0
    phone.form("/", "/me/account/")(player=gran)
    assert (phone.figures["games"], phone.figures["rounds"]) == (1, 1)
    assert "/me/account/" not in phone.get("/").text


def test_a_guests_finished_game_follows_them_into_a_new_account(home):
    phone = home.guest("Gus")
    game = play(phone.sit(), home.guest("Bob").sit())
    phone.sign_up(player=phone.players["Gus"])
    laptop = home.guest()
    laptop.sign_in(phone.account)
    assert (laptop.figures["games"], laptop.figures["rounds"]) == (1, 1)
    assert laptop.replay(game)["names"] == [phone.account, "Bob"]


def test_a_guest_who_signs_up_from_the_tables_page_keeps_the_seat_with_no_further_step(home):
    phone = home.guest("Gus")
    bob, gus = home.guest("Bob").sit(), phone.sit()
    deal(bob, gus)
    page = phone.sign_up(f"/accounts/signup/?next=/t/{home.code}/").sit()
    assert (page.state["you"], page.state["hand"]) == (1, gus.state["hand"])
    finish(bob, page)
    assert phone.figures["games"] == 1


def test_two_players_on_one_browser_hold_two_seats(home):
    home.keep()
    tablet = home.member("Gran").open_link(home.add("Tim"))
    gran, tim = (tablet.sit(player=tablet.players[name]) for name in ("Gran", "Tim"))
    assert seats(gran)[1:3] == ["Gran", "Tim"]
    assert (gran.state["you"], tim.state["you"]) == (1, 2)


def set_next_game(home):
    home.ann.form(home.path("next/"))(day=date.today() + timedelta(days=3), time="19:30", zone="UTC")


def test_an_older_tab_never_answers_as_the_member_whom_the_browser_has_become(home):
    home.keep()
    set_next_game(home)
    tablet = home.member("Gran")
    answer_as_gran = tablet.form(home.path("home/"), home.path("answer/"))
    tablet.open_link(home.add("Tim"))
    assert "Nothing was changed" in answer_as_gran(answer="in").text
    assert "Coming" not in home.ann.get(home.path("home/")).text


def test_the_designer_saves_nothing_once_its_account_has_signed_out(home):
    browser = home.account("Ann")
    save = browser.form("/avatar/")
    browser.form("/accounts/logout/")()
    assert "Nothing was changed" in save().text
    assert "swipe_avatar" not in browser.cookies


def test_a_merge_names_both_members_and_both_links_and_calendars_go_on_working(home):
    home.keep()
    set_next_game(home)
    tokens = [home.add("Gran"), home.add("Nana")]
    browsers = [home.guest().open_link(token) for token in tokens]
    calendars = [re.search("/calendar/.*", browser.table["calendar"])[0] for browser in browsers]
    assert 'data-ask="Are Nana and Gran one person?"' in home.ann.get(home.page_about("Gran")).text
    home.manage("Gran", "merge", twin=home.key_of("Nana"))
    for browser in *browsers, *(home.guest().open_link(token) for token in tokens):
        assert browser.players == {"Gran": home.listed("Gran")["id"]}
    for calendar in calendars:
        assert "BEGIN:VEVENT" in home.guest().get(calendar).text

    home.manage("Gran", "new_link")
    assert [home.guest().open_link(token).table for token in tokens] == [None, None]
    assert [home.guest().get(calendar).status_code for calendar in calendars] == [404, 404]


def test_a_strangers_account_never_changes_what_a_member_is_called(home):
    ann, stranger = home.keep(), home.account("Gran")
    name = stranger.account
    home.member(name).sit()
    stranger.knock()
    ann.do("admit", peer=knocker(ann))
    assert seats(ann)[1] == name != seats(ann)[2] != ""


def test_someone_who_claims_a_seat_is_told_what_they_missed(home):
    ann, gran = home.guest("Ann").sit(), home.guest("Gran").sit()
    deal(ann, gran)
    play_until([ann, gran], lambda state: state["move"] >= 4)
    phone = borrow(home.guest("Gran"), gran, by="claim", host=ann)
    assert phone.state["last_here"] == {"move": ann.state["move"], "rounds": 0, "game_ended": False}
    phone.drain()
    kinds = [(frame["type"], frame.get("you")) for frame in phone.frames]
    assert ("log", None) in kinds[kinds.index(("state", 1)) :]


def test_someone_who_was_away_when_the_game_ended_is_told_what_they_missed(home):
    grans = home.guest("Gran")
    ann, gran = home.guest("Ann").sit(), grans.sit()
    deal(ann, gran, cover_after=8)
    go_away(gran, seen_by=ann)
    finish(ann)
    ann.do("play_again", game=1)
    back = grans.sit().state
    assert back["last_here"]["game_ended"]
    assert {each["name"] for each in back["last_game"]} == {"Ann", "Gran"}


def test_a_claim_passes_to_the_next_host_and_ends_when_nobody_is_left_to_confirm_it(home):
    ann, bob, gran = (home.guest(name).sit() for name in ("Ann", "Bob", "Gran"))
    deal(ann, bob, gran)
    go_away(gran, seen_by=ann)
    phone = home.guest("Gran").sit()
    assert phone.do("claim", seat=2)["claimed"] == 2
    ann.do("leave")
    assert [asked["seat"] for asked in bob.sees(lambda state: state["claims"])["claims"]] == [2]
    bob.do("leave")
    phone.drain()
    assert phone.sees(lambda state: "Bob" not in seats(phone))["claimed"] is None


def test_a_player_has_their_chat_back_after_a_knock_and_a_claim(home):
    ann, gran = home.guest("Ann").sit(), home.guest("Gran").sit()
    ann.do("lock", on=True)
    gran.do("chat", text="Hello")
    deal(ann, gran)
    go_away(gran, seen_by=ann)
    phone = home.guest("Gran").knock()
    ann.do("admit", peer=knocker(ann))
    assert chat(phone) == []
    claim(phone, 1, confirmed_by=ann)
    assert chat(phone) == [("Gran", "Hello")]


def test_someone_whose_seat_was_given_away_is_told_so(home):
    ann, gran = home.guest("Ann").sit(), home.guest("Gran").sit()
    deal(ann, gran)
    go_away(gran, seen_by=ann)
    ann.do("give_seat", seat=1, peer=home.guest("Bob").sit().state["peer"])
    told = gran.knock(resume=True).next("state", "replaced", "removed", "left")
    assert told.get("reason") == "given_away"


def test_a_friend_whose_only_open_page_is_a_tv_can_be_invited(home):
    anns, bobs = home.account("Ann"), home.account("Bob")
    anns.submit("/friends/", name=bobs.account)
    bobs.submit("/friends/", name=anns.account)
    anns.sit()
    bobs.sit(watch=True)
    friends = f"/friends/?table={home.code}"
    with bobs.socket(f"/ws{friends}"):
        until(lambda: 'class="online' in anns.get(friends).text, "Bob to be online")
        assert f'value="invite:{bobs.account}"' in anns.get(friends).text
        assert f"Invited {bobs.account}" in anns.form(friends)(do=f"invite:{bobs.account}").text
