import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client

pytestmark = pytest.mark.django_db


def test_one_address_is_a_page_or_a_fragment_and_caches_are_told(client):
    page, fragment = client.get("/help/"), client.get("/help/", headers={"HX-Request": "true"})
    assert "<html" in page.text
    assert "<html" not in fragment.text
    assert "HX-Request" in page["Vary"]


@pytest.mark.parametrize(
    ("path", "reason"),
    [("/nowhere/", "nothing at this address"), ("/t/ab/", "3 to 16"), ("/t/caf%C3%A9/tv/", "A to Z")],
)
def test_a_missing_page_says_why(client, path, reason):
    response = client.get(path)
    assert response.status_code == 404
    assert reason in response.text


def test_a_form_without_cookies_says_that_it_needs_them():
    response = Client(enforce_csrf_checks=True).post("/", {"name": "Ann", "code": "SMITH"})
    assert response.status_code == 403
    assert "needs cookies" in response.text


def test_the_wrong_host_gets_our_page(client, settings):
    settings.ALLOWED_HOSTS = ["cards.example.org"]
    response = client.get("/")
    assert response.status_code == 400
    assert "misdeal" in response.text


def test_a_crash_gets_our_page(monkeypatch):
    monkeypatch.setattr("game.views.home.random_code", lambda: 1 / 0)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "We dropped the cards" in response.text


def test_the_manifest_and_the_favicon_name_images_that_exist(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for url in [client.get("/favicon.ico").url, *(icon["src"] for icon in manifest["icons"])]:
        assert finders.find(url.removeprefix(settings.STATIC_URL))
