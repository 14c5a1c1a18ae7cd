"""Funtistics opened at a Swoop table speaks of swoops, wherever its links lead."""

import html
import re

import pytest

from accounts.models import User
from tests.support.results import record_game

pytestmark = pytest.mark.django_db
DIALOG = {"HX-Request": "true"}


def test_every_link_within_the_dialog_keeps_swoops_words(client):
    ann, bob = (User.objects.create_user(name) for name in ("Ann", "Bob"))
    record_game((ann, 0), (bob, 9))
    client.force_login(ann)
    pages, waiting = {}, ["/funtistics/?preset=swoop"]
    while waiting:
        address = waiting.pop()
        pages[address] = client.get(address, headers=DIALOG).text
        links = re.findall(r'href="(/(?:players|leaderboard|help|friends)/[^"#]*)', pages[address])
        waiting += {html.unescape(link) for link in links} - pages.keys()
    assert {
        "/players/Bob/?preset=swoop",
        "/help/?preset=swoop",
        "/friends/?name=Bob&preset=swoop",
    } < pages.keys()
    assert [address for address in pages if "preset=swoop" not in address] == []
    assert [address for address, page in pages.items() if "10 swipes" in page] == []
    assert "Four-card swoops" in pages["/players/Bob/?preset=swoop"]


@pytest.mark.parametrize("query", ["", "?preset=boxed", '?preset="><b>'])
def test_any_other_table_says_swipes(client, query):
    User.objects.create_user("Ann")
    page = client.get(f"/players/Ann/{query}", headers=DIALOG).text
    assert "10 swipes" in page
    assert '"><b>' not in page
