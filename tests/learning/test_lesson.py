"""The lesson's steps, played through as a learner would, under each set of rules that changes one."""

import json
import re

import pytest
from hypothesis import given

from game.engine.errors import IllegalMove
from game.engine.moves import Play
from game.engine.options import PRESETS, Options, configure
from game.engine.turn import apply
from game.engine.view import seat_view
from game.learning.lesson import every_legal_move, lesson
from game.learning.staging import Actor
from tests.engine import strategies
from tests.engine.positions import every_move, holding, position, seeded
from wording import Words

ALL_CHAPTERS = [
    *("The aim", "Equal or lower", "Several at once", "Picking up", "A swipe card", "Four of a kind"),
    *("Turning a card over", "Going out"),
]


def steps_for(options):
    return lesson(options, Actor("Ann"), Words(preset=options.preset))


def played_through(options):
    """For each chapter: what was said, the events of its right moves, and the last view."""
    chapters, view = {}, None
    for step in steps_for(options):
        chapter = chapters.setdefault(step.title, {"said": [], "events": []})
        view = step.view or view
        chapter["said"].append(step.say)
        if step.tries:
            assert view["legal"], "the learner is asked to move out of turn"
            assert all(each.view or each.why_not for each in step.tries), f"unexplained in {step.say}"
            after = next(each.view for each in step.tries if each.view)
            assert after["version"] > view["version"]
            view = after
            chapter["events"] += view["events"]
        chapter["view"] = view
    return chapters


def kinds(chapter):
    return [event["type"] for event in chapter["events"]]


@seeded(60)
@given(strategies.options())
def test_each_chapter_does_what_it_says_under_any_rules(options):
    chapters = {
        title.replace("swoop", "swipe"): chapter for title, chapter in played_through(options).items()
    }
    has_swipe_cards = options.tens_swipe or options.wilds
    needless = {"A swipe card": not has_swipe_cards, "Turning a card over": options.layout == "none"}
    assert list(chapters) == [title for title in ALL_CHAPTERS if not needless.get(title)]

    assert kinds(chapters["Equal or lower"]) == ["play"]
    assert len(chapters["Several at once"]["events"][0]["cards"]) == 3
    taken = chapters["Picking up"]
    assert {"9D", "6S", "3H"} < set(taken["view"]["hand"])
    assert ("starts a new one" in taken["said"][-1]) == bool(taken["view"]["pile"])
    assert ("you may lead" in taken["said"][-1]) == (taken["view"]["turn"] == 0)
    if has_swipe_cards:
        assert chapters["A swipe card"]["events"][-1]["by"] == ("ten" if options.tens_swipe else "wild")
    assert (chapters["Four of a kind"]["events"][-1]["by"], chapters["Four of a kind"]["view"]["turn"]) == (
        "four",
        0,
    )
    if options.layout != "none":
        assert kinds(chapters["Turning a card over"]) == ["play"] * (options.layout == "covered") + [
            "flip",
            "play",
        ]
        assert chapters["Turning a card over"]["view"]["pile"][-1][0] == "4"

    end = chapters["Going out"]
    result, said = end["view"]["result"], " ".join(end["said"])
    assert (result["out"], result["points"][0]) == (0, 0)
    assert f"here, {result['points'][1]} points" in said
    dearest = options.ten_points if options.tens_swipe else options.wild_points
    assert re.findall(r"costs (\d+)", said) == [str(dearest)] * has_swipe_cards


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("swipe", ["A Ten left over costs 50 points", "play a higher card"], "swoop|mystery|joker"),
        ("boxed", ["A SWIPE card does just the same."], "swoop|mystery|joker"),
        (
            "swoop",
            ["A Ten is a swoop card", "A Joker does just the same.", "lead anything"],
            "swipe|face-down",
        ),
    ],
)
def test_each_preset_is_taught_in_its_own_words(preset, said, unsaid):
    steps = steps_for(PRESETS[preset])
    text = " ".join(f"{step.title} {step.say} {[each.why_not for each in step.tries]}" for step in steps)
    assert [line for line in said if line not in text] == []
    assert not re.search(unsaid, text, re.I)
    assert max(len(step.say) for step in steps) <= 75


def test_a_wrong_try_is_explained_by_what_the_engine_does_with_it():
    [ask] = [step for step in steps_for(Options()) if step.title == "Equal or lower" and step.tries]
    assert {each.move.hand[0]: each.why_not for each in ask.tries} == {
        "4C": "",
        "7D": "",
        "JH": "A Jack is higher than the Seven, so you would pick up the pile. Try another card.",
        "KS": "A King is higher than the Seven, so you would pick up the pile. Try another card.",
    }


@pytest.mark.parametrize("preset", ["swipe", "swoop"])
def test_every_move_that_the_engine_takes_is_judged(preset):
    options, round = PRESETS[preset], position(holding("5C 5D KH", up="5H - 5S", down="2C 3C 4C"), "9S 5C")

    def is_legal(move):
        try:
            return bool(apply(options, round, 0, move))
        except IllegalMove:
            return False

    judged = set(every_legal_move(seat_view(options, round, 0)))
    assert all(map(is_legal, judged))
    assert set(filter(is_legal, every_move(round.holdings[0]))) | {Play(("5D",))} <= judged


def steps_in(answer):
    return json.loads(re.search(r"<template>(.*?)</template>", answer.text)[1])


def test_the_page_follows_its_address_and_stores_nothing(client, db, django_assert_num_queries):
    with django_assert_num_queries(0):
        answer = client.get("/learn/?preset=swoop&players=8&layout=none&ten_points=20&robot_pace=fast")
    options = configure(Options(), "swoop", {"layout": "none", "ten_points": 20})
    assert [step["say"] for step in steps_in(answer)] == [step.say for step in steps_for(options)]


def test_rules_that_cannot_be_played_are_explained(client):
    answer = client.get("/learn/?players=9")
    assert (answer.status_code, "A table has 2 to 8 players." in answer.text) == (400, True)


def test_the_learners_name_stays_text(client):
    client.cookies["swipe_name"] = "%3C/template%3E%3Cb%3E%26"
    answer = client.get("/learn/")
    assert "</template><b>" not in answer.text
    assert steps_in(answer)[0]["view"]["seats"][0]["name"] == "</template><b>&"
