"""Another Django site on the same host name has `sessionid`, and so had Swipe's first release."""

import pytest
from django.test import Client

from tests.accounts.clients import signed_in
from tests.support.accounts import PASSWORD, sign_up

OTHER_SITES = "o" * 32


def browser_with(**cookies):
    browser = Client()
    browser.cookies.load(cookies)
    return browser


def is_signed_in(browser):
    return browser.get("/account/").status_code == 200


@pytest.fixture
def old_key(anns_browser):
    return anns_browser.cookies["swipe_session"].value


def test_another_sites_cookie_is_never_touched_and_signs_nobody_in_or_out(ann):
    browser = browser_with(sessionid=OTHER_SITES)
    assert not browser.get("/").cookies.keys() & {"sessionid", "swipe_session"}
    assert not is_signed_in(browser)
    browser.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert is_signed_in(browser)
    assert browser.cookies["sessionid"].value == OTHER_SITES
    browser.cookies["sessionid"] = "p" * 32
    assert is_signed_in(browser)
    assert "sessionid" not in browser.post("/accounts/logout/").cookies


def test_an_old_sign_in_moves_to_the_new_cookie_and_then_outlasts_the_other_site(old_key):
    browser = browser_with(sessionid=old_key)
    assert not browser.get("/avatars/robot.svg").cookies
    assert is_signed_in(browser)
    assert browser.cookies["swipe_session"]["httponly"]
    browser.cookies["sessionid"] = OTHER_SITES
    assert is_signed_in(browser)


def test_a_program_may_go_on_sending_only_the_old_cookie(old_key):
    assert all(is_signed_in(browser_with(sessionid=old_key)) for _ in range(2))


@pytest.mark.parametrize("has_two_sessions", [False, True])
def test_the_old_cookie_does_not_undo_a_sign_out(old_key, has_two_sessions):
    browser = signed_in("Ann") if has_two_sessions else Client()
    browser.cookies["sessionid"] = old_key
    assert is_signed_in(browser)
    browser.post("/accounts/logout/")
    assert not is_signed_in(browser)
    assert not is_signed_in(browser_with(sessionid=old_key))


def test_a_socket_takes_the_old_cookie_unless_it_has_the_new_one(server, player):
    ann, bob = sign_up(server), sign_up(server)
    anns, bobs = (visitor.cookies["swipe_session"] for visitor in (ann, bob))
    player(server, cookies={"sessionid": anns}).join()
    player(server, cookies={"sessionid": anns, "swipe_session": bobs}).join()
    state = player(server, "Guest", cookies={"sessionid": OTHER_SITES}).join().state
    assert [seat["name"] for seat in state["seats"][:3]] == [ann.name, bob.name, "Guest"]
