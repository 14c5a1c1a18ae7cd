"""Cookies ignore ports, so another Django site on the same host name may have set `sessionid`."""

from django.test import Client

from tests.support.accounts import PASSWORD

OTHER_SITES = "o" * 32


def browser_with(**cookies):
    browser = Client()
    browser.cookies.load(cookies)
    return browser


def is_signed_in(browser):
    return browser.get("/account/").status_code == 200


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
