import re
from urllib.parse import unquote

import pytest

from accounts.identity import NAME_COOKIE
from accounts.models import User
from game.codes import ALPHABET

pytestmark = pytest.mark.django_db


def test_each_visit_suggests_a_fresh_code_unless_the_address_has_one(client):
    codes = {client.get("/").context["form"]["code"].value() for _ in range(3)}
    assert len(codes) > 1
    assert all(re.fullmatch(f"[{ALPHABET}]{{6}}", code) for code in codes)
    assert 'value="SMITH"' in client.get("/?code=SMITH").text


@pytest.mark.parametrize("typed", ["SMITH7", " smith-7 ", "Come! https://cards.example.org/t/smith7/?x=1"])
def test_joining_keeps_the_name_and_goes_to_the_table(client, typed):
    response = client.post("/", {"name": "  Бабушка  Аня ", "code": typed})
    assert response.url == "/t/SMITH7/"
    assert unquote(response.cookies[NAME_COOKIE].value) == "Бабушка Аня"
    assert 'value="Бабушка Аня"' in client.get("/").text


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [(" ", "SMITH", "Type a name"), ("A" * 21, "SMITH", "20 characters"), ("Ann", "ab", "3 to 16")],
)
def test_a_mistake_is_explained_and_what_was_typed_stays(client, name, code, advice):
    response = client.post("/", {"name": name, "code": code})
    for part in (advice, f'value="{name}"', f'value="{code}"'):
        assert part in response.text
    assert NAME_COOKIE not in response.cookies


def test_robots_get_a_fresh_table_and_the_stand_in_name_stays_at_it(client):
    response = client.post("/", {"name": "", "code": "SMITH", "robots": "yes"})
    assert re.fullmatch(f"/t/[{ALPHABET}]{{6}}/#robots", response.url)
    assert response.cookies[NAME_COOKIE]["path"] == response.url.removesuffix("#robots")


def test_a_link_asks_a_new_guest_for_a_name_alone_and_only_once(client):
    invitation = client.get("/t/SMITH/").text
    assert "Table code" not in invitation
    assert "?next=/t/SMITH/" in invitation
    assert 'og:title" content="Come and play Swipe at table SMITH"' in invitation
    assert re.search(r'og:image" content="http://testserver/static/\w+/img/preview.jpg"', invitation)

    assert "invited to table" in client.post("/", {"name": "", "code": "SMITH", "invited": "yes"}).text
    response = client.post("/", {"name": "Ann", "code": "SMITH", "invited": "yes"}, follow=True)
    assert response.templates[0].name == "table/table.html"


def test_an_account_needs_no_name(client):
    client.force_login(User.objects.create_user("Ann", "ann@example.org", "secret"))
    screen = client.get("/").text
    assert ">Account<" in screen
    assert "Your name" not in screen
    response = client.post("/", {"code": "SMITH"})
    assert response.url == "/t/SMITH/"
    assert NAME_COOKIE not in response.cookies
