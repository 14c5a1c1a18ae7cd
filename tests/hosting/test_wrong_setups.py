"""A proxy or an address that does not fit the settings is named, on the page and in the log."""

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db
TUNNEL = "https://odd-words.example.org"
OWN = "https://cards.example.org"


@pytest.fixture
def public(settings):
    settings.SWIPE_URL, settings.ALLOWED_HOSTS = OWN, ["cards.example.org", "localhost"]
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST = True, "cards.example.org"
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")


def join(**headers):
    return Client(enforce_csrf_checks=True).post("/", {"name": "Ann", "code": "ABC"}, headers=headers)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "odd-words.example.org"},
        {"Host": "127.0.0.1:8000", "X-Forwarded-Host": "odd-words.example.org"},
        {"Host": "127.0.0.1:8000", "X-Forwarded-For": "203.0.113.9"},
        {"Host": "app:8000", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_a_tunnel_that_swipe_was_not_told_of(headers, caplog):
    answer = join(Origin=TUNNEL, **headers)
    assert answer.status_code == 403
    for place in (answer.text, caplog.text):
        assert f"SWIPE_URL={TUNNEL} and SWIPE_PROXY_COUNT=1" in place


@pytest.mark.parametrize("headers", [{}, {"Sec-Fetch-Site": "cross-site", "X-Forwarded-For": "203.0.113.9"}])
def test_a_strangers_form_gets_no_advice_to_trust_it(headers):
    answer = join(Origin="https://stranger.example", Host="localhost", **headers)
    assert answer.status_code == 403
    assert "stranger" not in answer.text


def test_a_mistyped_address(public, client, caplog):
    answer = client.get("/", headers={"Host": "crads.example.org", "X-Forwarded-Proto": "https"})
    assert answer.status_code == 400
    for place in (answer.text, caplog.text):
        assert f"set to {OWN}, and you came by crads.example.org" in place
    assert "Traceback" not in caplog.text


def test_a_health_checker_may_call_by_any_address(public, client):
    assert client.get("/healthz", headers={"Host": "10.0.0.7:8000"}).status_code == 200


def test_a_proxy_that_does_not_say_https_is_named_in_place_of_an_endless_redirect(public, client, caplog):
    first = client.get("/help/", headers={"Host": "localhost:8000"})
    assert (first.status_code, first["Location"]) == (301, f"{OWN}/help/")
    assert first.cookies["swipe_https"]["secure"]
    again = client.get("/help/", headers={"Host": "localhost:8000"})
    at_once = Client().get("/", headers={"Host": "cards.example.org", "X-Forwarded-For": "203.0.113.9"})
    for place in (again.text, at_once.text, caplog.text):
        assert "X-Forwarded-Proto" in place


def test_a_page_whose_socket_never_opens_is_told_why(client, caplog):
    assert client.get("/ws/table/ABC/").status_code == 426
    assert "must pass Upgrade" in caplog.text
    assert "WebSockets" in client.post("/connection/", headers={"Origin": "http://testserver"}).text
    renamed = {"Origin": TUNNEL, "Host": "127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}
    assert f"SWIPE_URL={TUNNEL}" in client.post("/connection/", headers=renamed).text
