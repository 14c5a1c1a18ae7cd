import json

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import User
from tests.accounts.clients import signed_in
from tests.support.accounts import PASSWORD

PAGES = ["/account/", "/account/data/", "/account/delete/", "/accounts/email/", "/accounts/password/change/"]


@pytest.mark.parametrize("path", PAGES)
def test_a_guest_is_asked_to_sign_in(client, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_the_email_changes_at_once_and_only_with_the_password(anns_browser):
    def change(email, password=PASSWORD):
        return anns_browser.post("/accounts/email/", {"email": email, "password": password}, follow=True).text

    User.objects.create_user("Bob", "bob@example.org")
    assert "Type your password" in change("new@example.org", "")
    refused = change("new@example.org", "wrong one")
    assert "not your current password" in refused
    assert 'value="new@example.org"' in refused
    assert "already has an account" in change("BOB@example.org")
    assert signed_in("ann@example.org")
    assert "now new@example.org" in change(" New@Example.org ")
    assert signed_in("new@example.org")
    assert not signed_in("ann@example.org")


@pytest.mark.parametrize("path", ["/accounts/password/change/", "/accounts/password/set/"])
def test_a_new_password_needs_the_old_and_signs_out_every_other_browser(anns_browser, path):
    other, copy = signed_in("Ann"), Client()
    copy.cookies["swipe_session"] = anns_browser.cookies["swipe_session"].value
    assert "Type your password" in anns_browser.post(path, {"password1": "a new one"}).text
    assert "not your current" in anns_browser.post(path, {"oldpassword": "x", "password1": "a new one"}).text
    assert other.get("/account/").status_code == 200
    anns_browser.post(path, {"oldpassword": PASSWORD, "password1": "a new one"})
    assert [b.get("/account/").status_code for b in (anns_browser, other, copy)] == [200, 302, 302]
    assert signed_in("Ann", "a new one")


def test_a_browser_left_signed_in_cannot_be_used_to_guess_the_password(anns_browser):
    for _ in range(10):
        anns_browser.post("/account/delete/", {"password": "a guess"})
    assert "too many tries" in anns_browser.post("/account/delete/", {"password": PASSWORD}).text


def test_the_download_holds_the_persons_data_and_no_secret(anns_browser, ann):
    answer = anns_browser.get("/account/data/")
    assert answer["Content-Disposition"].startswith("attachment")
    text = answer.getvalue().decode()
    assert json.loads(text)["account"]["email"] == "ann@example.org"
    assert ann.password not in text


def test_deletion_needs_the_password_and_leaves_no_trace(db):
    browser = Client()
    fields = {"username": "Zebedee", "email": "zebedee@example.org", "password1": PASSWORD}
    browser.post("/accounts/signup/", fields)
    signed_in("zebedee@example.org")
    assert "not your current" in browser.post("/account/delete/", {"password": "wrong one"}).text
    assert browser.post("/account/delete/", {"password": PASSWORD}).url == "/"
    rows = [list(model.objects.values()) for model in apps.get_models()]
    rows += [session.get_decoded() for session in Session.objects.all()]
    assert "zebedee" not in str(rows).lower()
    assert Client().post("/accounts/signup/", fields).status_code == 302


def test_someone_without_a_password_can_do_it_all(client, db):
    client.force_login(User.objects.create_user("Sis"))
    assert all(client.get(path).status_code == 200 for path in PAGES)
    client.post("/accounts/email/", {"email": "sis@example.org"})
    client.post("/accounts/password/set/", {"password1": PASSWORD})
    assert signed_in("sis@example.org")

    client.force_login(User.objects.create_user("Bro"))
    assert "Your player name is Bro" in client.post("/account/delete/", {"username": "Sis"}).text
    client.post("/account/delete/", {"username": "bro"})
    assert [user.username for user in User.objects.all()] == ["Sis"]
