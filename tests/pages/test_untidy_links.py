"""A link works with whatever a messaging app or a sentence stuck to its end."""

from urllib.parse import quote

import pytest

from accounts.models import User

pytestmark = pytest.mark.django_db
ENDINGS = [",", "!", ")", ").", "'", "”", "…", "*", "。", "🃏", ".See you", "\n", ",/"]


@pytest.mark.parametrize("page", ["/t/SMITH/", "/t/SMITH/tv/", "/t/SMITH/move/"])
def test_a_tables_link_leads_to_its_page(client, page):
    links = [start + quote(ending) for start in (page, page[:-1]) for ending in ENDINGS]
    for link in [*links, page[:-1], page.lower(), f"{page}tonight", f"{page}/"]:
        answer = client.get(link, follow=True)
        assert (answer.status_code, answer.request["PATH_INFO"]) == (200, page), link


def test_a_word_that_only_begins_like_a_page_is_not_that_page(client):
    assert client.get("/t/SMITH/movetothesofa").url == "/t/SMITH/"


@pytest.mark.parametrize("link", ["/t/AB/,", "/t/caf%C3%A9/,", "/t/,/"])
def test_a_bad_code_is_not_cut_down_to_some_other_tables(client, link):
    assert client.get(link, follow=True).status_code == 404


def test_a_players_page_has_a_link_to_copy(client, settings):
    User.objects.create_user("Zoë")
    settings.SWIPE_URL = "https://cards.example.org"
    for link in ("/players/zoë/", "/players/Zoë/)."):
        assert 'data-copy="https://cards.example.org/players/Zo%C3%AB/"' in client.get(link, follow=True).text
