"""The first admin's link, and a family-only site."""

import re
from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from accounts import invitations
from accounts.models import Invitation, User
from tests.support.accounts import PASSWORD, Visitor, email_of, sign_up

pytestmark = pytest.mark.django_db
SIGN_UP = "/accounts/signup/"


def create(browser, name, **fields):
    return browser.post(SIGN_UP, {"username": name, "email": email_of(name), "password1": PASSWORD} | fields)


def opened(path):
    browser = Client()
    assert browser.get(path, follow=True).status_code == 200
    return browser


def admins():
    return list(User.objects.filter(is_staff=True, is_superuser=True).values_list("username", flat=True))


@pytest.fixture
def private(settings):
    settings.SWIPE_PRIVATE = True


@pytest.fixture
def invitation():
    return invitations.path_of(Invitation.objects.create(note="Gran"))


def test_the_first_admins_link_survives_previews_and_mistakes_and_works_once():
    path = invitations.first_admin_path()
    first, second = opened(path), opened(f"{path}).")
    assert create(first, "Ann", password1="x").status_code == 200
    assert invitations.first_admin_path() == path
    create(first, "Ann")
    create(second, "Bob")
    assert admins() == ["Ann"]
    assert invitations.first_admin_path() is None

    User.objects.named("Ann").delete()
    assert Client().get(path).status_code == 404
    assert invitations.first_admin_path() not in (None, path)


def test_the_link_ends_when_an_admin_is_made_another_way():
    browser = opened(path := invitations.first_admin_path())
    User.objects.create_superuser("Root").delete()
    assert Client().get(path).status_code == 404
    create(browser, "Ann")
    assert admins() == []


def test_someone_who_has_an_account_presses_a_button(anns_browser):
    path = invitations.first_admin_path()
    assert "Make me the admin" in anns_browser.get(path).text
    assert admins() == []
    for _ in range(2):
        assert anns_browser.post(path)["Location"] == "/admin/"
    assert admins() == ["Ann"]


def test_no_other_key_makes_an_admin(anns_browser, invitation):
    invitations.first_admin_path()
    for key in ("", "0" * 32, "%00", invitation.partition("=")[2]):
        assert anns_browser.post(f"/accounts/first-admin/?key={key}").status_code == 404
    assert admins() == []


def test_an_account_needs_an_invitation_which_makes_one(private, invitation, client):
    assert (client.get(SIGN_UP).status_code, create(client, "Eve").status_code) == (403, 403)
    first, second = opened(invitation), opened(invitation)
    assert (create(first, "Gran").status_code, create(second, "Eve").status_code) == (302, 403)
    assert list(User.objects.values_list("username", "is_staff")) == [("Gran", False)]
    assert client.get(invitation).status_code == 404


def test_an_invitation_is_kept_when_the_account_could_not_be_made(private, invitation, monkeypatch):
    browser = opened(invitation)
    User.objects.create_user("Gran")
    with monkeypatch.context() as race:
        race.setattr("accounts.adapter.AccountAdapter.clean_username", lambda self, name, **_: name)
        race.setattr("allauth.account.adapter.DefaultAccountAdapter.save_user", name_is_taken)
        assert "taken" in create(browser, "Gran").text
    assert create(browser, "Granny").status_code == 302


def name_is_taken(*args, **kwargs):
    raise IntegrityError


def test_an_old_invitation_is_refused(private, invitation, client):
    Invitation.objects.update(made_at=timezone.now() - invitations.LIFE - timedelta(minutes=1))
    assert client.get(invitation).status_code == 404


def test_figures_are_only_for_those_signed_in(anns_browser, private, client):
    paths = ["/leaderboard/", "/players/Ann/", "/api/leaderboard/", "/api/players/Ann/"]
    assert {path: anns_browser.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)
    paths += ["/players/Nobody/", "/api/players/Nobody/"]
    assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 403)
    for path in ("/", "/funtistics/", "/friends/", "/accounts/login/"):
        assert SIGN_UP not in client.get(path).text
    assert "Play robots now" in anns_browser.get("/").text
    assert "Play robots now" not in client.get("/").text


def test_on_a_real_server_an_account_opens_the_table_and_a_guest_joins_it(start_server, player):
    server = start_server(SWIPE_PRIVATE="on")
    link = re.search(r"http\S+first-admin\S+", server.log)[0]
    assert link in server.swipe("first_admin")
    refusal = player(server, "Gran").knock().next("error", "state")
    assert (refusal["code"], refusal["why"]["code"]) == ("not_allowed", "family_only")
    assert server.sql("SELECT count(*) FROM game_savedtable") == [(0,)]

    ann = Visitor(server)
    ann.get(link)
    sign_up(server, "Ann", visitor=ann)
    assert "Site check" in ann.get("/admin/").text
    player(server, cookies=ann.cookies.get_dict()).join()
    assert player(server, "Gran").join().state["you"] == 1
    assert server.log.count(link.partition("=")[2]) == 1
