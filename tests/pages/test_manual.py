import re
from urllib.parse import urlencode

import pytest
from django.utils.html import strip_tags

from game.engine.options import PRESETS

pytestmark = pytest.mark.django_db


def rules(client, query):
    response = client.get(f"/rules/?{query}", headers={"HX-Request": "true"})
    assert response.status_code == 200, response.text
    return " ".join(strip_tags(response.text).split())


def test_the_contents_list_has_every_section_of_help(client):
    page = client.get("/help/").text
    sections = re.findall(r'<section[^>]* id="([^"]+)"', page)
    assert re.findall(r'<li><a href="#([^"]+)"', page) == sections
    assert len(set(sections)) == len(sections) == page.count("<section") >= 9


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ("", "4 players Game to 500 2 decks", "joker"),
        ("players=6&target=150", "9 cards in hand", "500"),
        ("preset=boxed", "A ten or SWIPE card is a swipe card", "joker"),
        ("preset=swoop", "Joker 50 points", "always play higher"),
        ("rounds=3", "ends after three rounds", "500"),
        ("layout=face_down", "15 cards in hand", "face-up"),
        ("layout=none", "19 cards in hand", "face-down"),
        ("tens_swipe=false", "Ten 10 points", "swipe card"),
        ("ten_points=20", "Ten 20 points", "50 points"),
        ("four_limit=False", "any number of cards", "make it five"),
        ("too_high=pick_up_and_pass", "pick up the pile, and the next player leads.", "old pile first"),
        ("flip_too_high=pick_up_and_lead", "with the pile, and you lead anything", "next player"),
        ("decks=by_table&players=8&utm_source=mail", "4 decks", "3 decks"),
    ],
)
def test_the_rules_follow_the_options(client, query, said, unsaid):
    text = rules(client, query)
    assert said in text
    assert unsaid not in text


def test_a_swoop_table_speaks_its_own_language(client):
    text = rules(client, "preset=swoop")
    assert all(word in text for word in ("SWOOP!", "swoop card", "mystery card"))
    assert not re.search("swipe|face-down", text, re.IGNORECASE)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_options_that_a_table_reports_can_be_sent_as_they_are(client, preset):
    reported = PRESETS[preset].reported() | {"preset": preset, "robot_level": "easy", "robot_pace": "fast"}
    query = urlencode(reported).lower().replace("=none", "=null")
    assert rules(client, query) == rules(client, f"preset={preset}")


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("players=9", "2 to 8 players"),
        ("preset=snap", "swipe, boxed, swoop"),
        ("players=8&decks=2", "Use 3 decks"),
        ("tragets=200", "no option called"),
    ],
)
def test_bad_options_get_the_reason(client, query, reason):
    response = client.get(f"/rules/?{query}")
    assert response.status_code == 400
    assert reason in response.text


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ("", "You may do this on purpose", "Higher is not allowed"),
        ("preset=swoop", "the yellow button says Pick up", "on purpose"),
        ("preset=boxed", "12 cards in hand", "11 cards in hand"),
        ("ten_points=20&target=150", "1 + 7 + 10 + 20 makes 38 points", "risks 50"),
        ("tens_swipe=false", "between Nines and Jacks", "A saved ten"),
        ("layout=none", "none on the table", "Turn cards over when"),
        ("four_limit=false", "Five or more do the same", "cannot make it five"),
        ("preset=swoop", "You may not play higher", "although you have a card that fits"),
        ("tens_swipe=false", "Your hand is sorted", "A gold tab"),
        ("layout=none&too_high=pick_up_and_pass", "has no cards left", "final card makes you pick up"),
        ("preset=swipe&players=4", "These are the rules of your table", "the usual game"),
        ("players=99", "This is the usual game", "99"),
    ],
)
def test_help_teaches_the_rules_of_its_table(client, query, said, unsaid):
    text = " ".join(strip_tags(client.get(f"/help/?{query}", headers={"HX-Request": "true"}).text).split())
    assert said in text
    assert unsaid not in text
