"""Swipe as the client of a provider that is not Swipe: a small one on loopback that says what it is told."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from accounts import invitations
from accounts.models import Invitation, User

START = "/accounts/oidc/euchre-live/login/"


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(self.server.answers[self.path]).encode())

    do_POST = do_GET


@pytest.fixture
def provider(settings, monkeypatch, db):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Provider) as provider:
        url = settings.SWIPE_OIDC_URL = f"http://127.0.0.1:{provider.server_port}"
        app = {"provider_id": "euchre-live", "client_id": "a", "secret": "b", "settings": {"server_url": url}}
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app]}}
        endpoints = {f"{name}_endpoint": f"{url}/{name}" for name in ("authorization", "token", "userinfo")}
        provider.answers = {"/.well-known/openid-configuration": endpoints, "/token": {"access_token": "t"}}
        threading.Thread(target=provider.serve_forever, args=[0.01]).start()
        yield provider
        provider.shutdown()


def arrive(client, provider, claims):
    provider.answers["/userinfo"] = claims
    [state] = parse_qs(urlsplit(client.get(START).url).query)["state"]
    return client.get(f"{START}callback/", {"code": "c", "state": state})


def test_without_settings_there_is_no_such_sign_in(client, db):
    assert client.get(START).status_code == client.get(f"{START}callback/").status_code == 404


def test_a_newcomer_brings_a_name_and_an_email_but_no_bad_avatar(client, provider):
    claims = {"sub": "7", "preferred_username": "Bob", "email": "Bob@example.org", "avatar": {"x": 1}}
    assert arrive(client, provider, claims).url == "/"
    assert list(User.objects.values_list("username", "email", "avatar")) == [("Bob", "bob@example.org", "")]
    assert json.loads(client.get("/account/data/").getvalue())["linked_sign_ins"][0]["uid"] == "7"


@pytest.mark.parametrize("suggested", ["Bob", "not a name"])
def test_on_a_family_only_site_a_newcomer_needs_an_invitation(client, provider, settings, suggested):
    settings.SWIPE_PRIVATE, claims = True, {"sub": "7", "preferred_username": suggested}
    assert "by invitation" in arrive(client, provider, claims).text
    assert not User.objects.exists()
    client.get(invitations.path_of(Invitation.objects.create(note="Bob")))
    if (then := arrive(client, provider, claims).url) != "/":
        client.post(then, {"username": "Bob"})
    assert User.objects.get().username == "Bob"
    assert Invitation.objects.get().used_at


def test_a_matching_email_opens_nobodys_account(client, provider, ann):
    claims = {"sub": "7", "preferred_username": "Bob", "email": ann.email, "email_verified": True}
    assert arrive(client, provider, claims).url == "/"
    bob = client.get("/account/").context["user"]
    assert (bob.username, bob.email) == ("Bob", "")


@pytest.mark.parametrize("name", ["ANN", "bob.smith", "", None, 12345, "B" * 300])
def test_a_name_that_will_not_do_is_chosen_and_never_made_up(client, provider, ann, name):
    choose = arrive(client, provider, {"sub": "7", "preferred_username": name, "email": "b@example.org"}).url
    assert "Choose your player name" in client.get(choose).text
    assert User.objects.count() == 1
    client.post(choose, {"username": "Bob", "email": "forged@example.org"})
    assert User.objects.get(username="Bob").email == "b@example.org"


def test_a_ban_holds_against_a_sister_games_sign_in(client, provider):
    arrive(client, provider, {"sub": "7", "preferred_username": "Bob"})
    User.objects.update(is_active=False)
    assert arrive(client, provider, {"sub": "7"}).url == "/accounts/inactive/"


@pytest.mark.parametrize("claims", [{"name": "No sub"}, {"sub": ""}, ["nonsense"], {"sub": "7", "email": 5}])
def test_nonsense_from_the_provider_is_explained(client, provider, claims):
    assert "That sign-in did not work" in arrive(client, provider, claims).text


def test_a_dead_provider_and_a_callback_out_of_the_blue_are_explained(client, provider):
    assert "That sign-in did not work" in client.get(f"{START}callback/", {"code": "c", "state": "x"}).text
    provider.shutdown()
    provider.server_close()
    assert "That sign-in did not work" in client.get(START).text


THERE, HERE = "13f9100001273", "1000000000000"


@pytest.mark.parametrize(
    ("here", "claim", "after"),
    [(THERE, {}, ""), (HERE, {}, HERE), (THERE, {"avatar": "2new"}, THERE), ("", {"avatar": THERE}, "")],
    ids=["dropped there", "made here", "unreadable", "dropped here"],
)
def test_drawing_from_the_name_again_travels_and_sticks(client, provider, here, claim, after):
    bob = {"sub": "7", "preferred_username": "Bob"}
    arrive(client, provider, bob | {"avatar": THERE})
    client.post("/accounts/logout/")
    User.objects.update(avatar=here)
    client.cookies["swipe_avatar"] = "1111111111111"
    assert arrive(client, provider, bob | claim).url == "/"
    assert User.objects.get().avatar == after


@pytest.mark.parametrize("outcome", [{"error": "access_denied"}, {"error": "server_error"}, {"code": "c"}])
def test_a_sign_in_that_is_cancelled_or_fails_remembers_the_table(client, provider, outcome):
    provider.answers["/userinfo"] = ["nonsense"]
    [state] = parse_qs(urlsplit(client.get(START, {"next": "/t/SMITH/"}).url).query)["state"]
    page = client.get(f"{START}callback/", outcome | {"state": state}, follow=True).text
    assert 'href="/accounts/login/?next=/t/SMITH/"' in page
    assert ('href="/t/SMITH/"' in page) == ("Sign-in cancelled" in page)
