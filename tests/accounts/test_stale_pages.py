"""Pages that were opened before a sign-in, a reset or a deletion somewhere else."""

import re

import pytest
from django.test import Client

from accounts.models import User
from tests.support.accounts import PASSWORD

SIGN_IN = "/accounts/login/"
ANN = {"login": "Ann", "password": PASSWORD}


def hidden_fields(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))


@pytest.fixture(params=["reset", "deletion"])
def sign_out_from_elsewhere(request, ann):
    def reset():
        ann.set_password("a new one")
        ann.save(update_fields=["password"])

    return reset if request.param == "reset" else ann.delete


@pytest.mark.parametrize("button", [{}, {"robots": "yes"}])
def test_the_join_screen_says_so_and_keeps_the_code(anns_browser, sign_out_from_elsewhere, button):
    form = hidden_fields(anns_browser.get("/")) | {"code": "smith"} | button
    sign_out_from_elsewhere()
    page = anns_browser.post("/", form, follow=True).text
    assert all(text in page for text in ("You have been signed out", 'value="smith"', "Your name"))
    assert "Type a name" not in page


def test_the_download_and_the_forms_of_account_lead_to_sign_in(anns_browser, sign_out_from_elsewhere):
    for path in ("/account/", "/account/delete/"):
        [link] = re.findall(r'<a href="/account/data/"[^>]*>', anns_browser.get(path).text)
        assert "download" not in link
    sign_out_from_elsewhere()
    for answer, back in [
        (anns_browser.get("/account/data/", follow=True), "/account/data/"),
        (anns_browser.post("/accounts/email/", follow=True), "/accounts/email/"),
    ]:
        assert "You have been signed out" in answer.text
        assert hidden_fields(answer)["next"] == back


@pytest.mark.parametrize("path", [SIGN_IN, "/accounts/signup/"])
@pytest.mark.parametrize("token_is_fresh", [False, True])
def test_a_second_sign_in_tab_goes_on_and_says_who_is_signed_in(ann, path, token_is_fresh):
    browser = Client(enforce_csrf_checks=True)
    tab = hidden_fields(browser.get(f"{path}?next=/t/SMITH/"))
    browser.post(SIGN_IN, tab | ANN)
    if token_is_fresh:
        tab["csrfmiddlewaretoken"] = browser.cookies["csrftoken"].value
    answer = browser.post(path, tab | {"login": "Bob"}, follow=True)
    assert answer.redirect_chain == [("/t/SMITH/", 302)]
    assert "signed in as Ann already" in answer.text


def test_an_old_token_signs_nobody_in_but_gets_a_fresh_form(ann):
    browser = Client(enforce_csrf_checks=True)
    tab = hidden_fields(browser.get(f"{SIGN_IN}?next=/t/SMITH/"))
    browser.post(SIGN_IN, tab | ANN)
    browser.post("/accounts/logout/", hidden_fields(browser.get("/account/")))
    again = browser.post(SIGN_IN, tab | ANN, follow=True)
    assert "had gone stale" in again.text
    assert "_auth_user_id" not in browser.session
    assert browser.post(SIGN_IN, ANN).status_code == 403
    assert browser.post(SIGN_IN, hidden_fields(again) | ANN).url == "/t/SMITH/"
    assert browser.post("/account/delete/", tab | ANN).status_code == 403
    assert User.objects.exists()
