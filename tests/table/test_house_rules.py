"""What the lobby says of the rules in force."""

import pytest

from game.engine.options import CHOICES, HOUSE_RULES, PRESETS, Options, configure
from game.table.play.house_rules import in_force
from tests.support.sitting import Sitting


def said(preset, language="en", **changes):
    rules = in_force(configure(Options(), preset, changes), language)
    return [(rule.text, rule.is_house_rule) for rule in rules]


def test_the_main_rules_are_always_said_and_the_others_only_once_changed():
    assert said("swipe") == [
        ("Play the same or lower. Play higher, and you take the pile.", False),
        ("A ten clears the pile, but costs 50 if you are left with it.", False),
    ]
    assert said("swipe", four_limit=False, decks=4, wilds=True, tens_swipe=False, ten_points=20)[1:] == [
        ("Tens are ordinary cards, between Nines and Jacks.", True),
        ("A joker clears the pile, but costs 20 if you are left with it.", True),
        ("There are 4 decks.", True),
        ("More than four of a kind may lie together.", True),
    ]


def test_they_are_in_the_presets_words_and_the_readers_language():
    assert "SWIPE card" in said("boxed")[2][0]
    assert said("swipe", "es", decks=4)[-1] != said("swipe", decks=4)[-1]


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_no_change_to_a_house_rule_goes_unsaid(name):
    for preset, usual in PRESETS.items():
        needs = HOUSE_RULES[name].needs
        if not needs or getattr(usual, needs):
            for value in set(CHOICES[name]) - {getattr(usual, name)}:
                assert [mark for _, mark in said(preset, **{name: value})].count(True) == 1, (preset, value)


def test_every_option_has_its_choices():
    assert set(CHOICES) == set(Options.__struct_fields__) - {"preset"}


def test_only_a_lobby_sends_them():
    sitting = Sitting("Ann")
    assert len(sitting.state("Ann")["in_force"]) == 2
    sitting.start()
    assert sitting.state("Ann")["in_force"] == []
