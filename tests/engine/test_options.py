import re
from itertools import product

import pytest

from game.engine.errors import BadOptions
from game.engine.options import CHOICES, PRESETS, Options, configure

SWIPE = {
    "players": 4,
    "target": 500,
    "rounds": None,
    "decks": 2,
    "wilds": False,
    "layout": "covered",
    "hand_size": 11,
    "tens_swipe": True,
    "ten_points": 50,
    "wild_points": 20,
    "four_limit": True,
    "too_high": "starts_pile",
    "flip_too_high": "starts_pile",
}


def options(preset="swipe", **changes):
    return configure(Options(), preset, changes)


def reported(preset):
    return {name: options(preset).reported()[name] for name in SWIPE}


def test_the_presets():
    leads = {"too_high": "pick_up_and_lead", "flip_too_high": "pick_up_and_lead"}
    assert Options() == options("swipe")
    assert reported("swipe") == SWIPE
    assert reported("boxed") == SWIPE | {"decks": 3, "wilds": True, "hand_size": 12}
    assert reported("swoop") == SWIPE | {"decks": 3, "wilds": True, "wild_points": 50} | leads


@pytest.mark.parametrize(
    ("preset", "choice", "for_two_to_eight"),
    [
        ("swipe", None, [2, 2, 2, 2, 2, 3, 3]),
        ("boxed", None, [3] * 7),
        ("swoop", None, [3] * 7),
        ("swoop", "by_table", [2, 2, 2, 3, 3, 4, 4]),
        ("swipe", 5, [5] * 7),
    ],
)
def test_decks_follow_the_table_as_it_grows(preset, choice, for_two_to_eight):
    start = options(preset, decks=choice)
    assert [
        configure(start, None, {"players": n}).reported()["decks"] for n in range(2, 9)
    ] == for_two_to_eight


@pytest.mark.parametrize(
    ("preset", "changes", "size"),
    [
        ("swipe", {"players": 6}, 9),
        ("swipe", {"players": 6, "decks": 3}, 11),
        ("swoop", {"players": 6, "decks": 2}, 9),
        ("swipe", {"layout": "face_down"}, 15),
        ("swipe", {"layout": "none"}, 19),
        ("swipe", {"layout": "none", "players": 6}, 17),
        ("boxed", {"layout": "face_down", "players": 8}, 16),
    ],
)
def test_hand_sizes(preset, changes, size):
    assert options(preset, **changes).hand_size == size


def test_a_preset_resets_the_rules_but_keeps_players_and_target():
    before = options(players=6, target=200, rounds=3, decks=5, four_limit=False)
    after = configure(before, "swoop", {"wild_points": 20})
    assert after == options("swoop", players=6, target=200, wild_points=20)


@pytest.mark.parametrize("preset", PRESETS)
def test_reported_options_can_be_sent_back(preset):
    before = options(preset)
    after = configure(before, None, before.reported() | {"layout": "none"})
    assert after.reported() == before.reported() | {"layout": "none", "hand_size": before.hand_size + 8}


def test_too_few_cards_are_refused_with_the_reason_and_the_fix():
    with pytest.raises(BadOptions) as refusal:
        options(players=7, decks=2)
    assert (
        str(refusal.value)
        == "7 players need 133 cards, but 2 decks hold only 104. Use 3 decks, or fewer players."
    )


def test_every_table_can_be_dealt_or_is_told_a_fix_that_works():
    names = ("players", "decks", "wilds", "layout")
    fixes = []
    for preset, *values in product(PRESETS, *(CHOICES[name] for name in names)):
        changes = dict(zip(names, values, strict=True))
        try:
            chosen = options(preset, **changes)
        except BadOptions as refusal:
            fixes.append(int(re.search(r"Use (\d) decks", str(refusal))[1]))
            chosen = options(preset, **changes | {"decks": fixes[-1]})
        assert chosen.cards_dealt <= chosen.cards_in_pack
    assert set(fixes) == {3, 4}


@pytest.mark.parametrize(
    ("name", "values", "told"),
    [
        ("players", [1, 9, 4.0, "4", True, None, [4]], "2 to 8"),
        ("target", [99, 501, 250.5, None], "100 to 500"),
        ("rounds", [0, 21, True, "null"], "1 to 20"),
        ("decks", [1, 6, "two", {}], "2 to 5"),
        ("wilds", [1, "true", None], "true, false"),
        ("layout", ["", None], "covered, face_down, none"),
        ("ten_points", [10, 50.0], "50, 20"),
        ("too_high", ["pick_up"], "starts_pile"),
        ("hand_size", [7, "11", None, []], "cannot be set"),
        ("preset", ["swoop"], "no option called"),
    ],
)
def test_a_bad_value_is_told_what_is_allowed(name, values, told):
    for value in values:
        with pytest.raises(BadOptions, match=told):
            configure(Options(), None, {name: value})


def test_an_unknown_preset_is_refused():
    with pytest.raises(BadOptions, match="swipe, boxed, swoop"):
        options("snap")
