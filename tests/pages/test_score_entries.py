import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.options import PRESETS, Options
from game.score_keeper.entries import MOST_POINTS, BadEntry, read_entry

SWIPE, BOXED, SWOOP = (PRESETS[name] for name in ("swipe", "boxed", "swoop"))

READINGS = {
    0: ["0", "out", " OUT! ", "Went out", "-", "—", "none", "O", "０", "0 pts"],
    10: ["10", "10 points", "K", "king", "1 king", "one queen", "K♠", "Ks", "king of hearts", "5 5", "5, 5"],
    20: ["KK", "JK", "K,Q", "2 kings", "two Kings", "2 K's", "2xK", "2 x K", "2 × kings", "2*10", "K and Q"],
    25: [
        " 25 ",
        "25 pts",
        "25pts.",
        "25p",
        "+25",
        "025",
        "25.0",
        "２５",
        "٢٥",
        "\u200e25\xa0",
        "'25",
        "=20+5",
    ],
    50: ["T", "cards 10", "Cards: 10", "10♥️", "10H", "1 ten", "joker", "swoop card", "XX", "5x10"],
    65: ["10+5+50", "10 + 5 + 50 = 65", "１０＋５＋５０", "50+10+5+", "K+5+50", "T K 5", "K + 5 + T"],
    73: ["K K 10 3", "k, k, 10, 3", "KH KS 10D 3C", "2 kings, 1 ten and 3", "Q J joker ace 2"],
    150: ["3 tens", "3 10s", "cards 10 10 10", "3 jokers", "3x50"],
}


IN_SPANISH_AND_FRENCH = {
    0: ["cero", "¡Nada!", "zéro", "rien", "fini"],
    1: ["as", "un as", "as de pique"],
    6: ["dos treses", "deux 3", "seis"],
    10: ["rey", "una reina", "jota de tréboles", "une dame", "roi de cœur", "valet", "V", "10 puntos"],
    20: ["dos reyes", "2 Reinas", "deux rois", "R D", "2 damas", "R 9d as", "roi et dame", "rey y jota"],
    50: ["comodín", "comodin", "un 10", "cartas 10", "un diez"],
    73: ["2 reyes, un diez y 3", "deux dames, un 10 et un 3"],
    100: ["dos dieces", "deux 10", "2 comodines", "deux jokers"],
}


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        (text, n)
        for readings in (READINGS, IN_SPANISH_AND_FRENCH)
        for n, texts in readings.items()
        for text in texts
    ],
)
def test_a_score_is_read_as_people_type_it(typed, points):
    assert read_entry(typed, SWOOP).points == points


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("  ", "Type the points"),
        ("cards", "Type the points"),
        ("-25", "only ever go up"),
        ("−25", "only ever go up"),
        ("10-5", "only ever go up"),
        ("2.5", "whole numbers"),
        ("2½", "whole numbers"),
        ("2,5", "one number or two cards"),
        ("10 3", "10 points, or a ten, which costs 50"),
        ("K+10", "10 points, or a ten"),
        ("ten points", "10 points, or a ten"),
        ("diez", "10 points, or a ten"),
        ("dix points", "10 points, or a ten"),
        ("12,5", "one number or two cards"),
        ("a king", "Is “a” an Ace?"),
        ("25 50", "There is no 25 card"),
        ("1 0", "Type A for an Ace"),
        ("kings", "How many kings"),
        ("2O", "“2o” is not a number or a card"),
        ("10+5=16", "adds up to 15, not 16"),
        ("2500", "a digit too many"),
        ("K joker", "no jokers"),
    ],
)
def test_a_wrong_or_ambiguous_score_is_explained(typed, advice):
    with pytest.raises(BadEntry) as refusal:
        read_entry(typed, SWIPE)
    assert advice in str(refusal.value)


def test_cards_cost_what_the_options_say():
    assert read_entry("T joker", BOXED) == (70, ("T", "X"))
    assert read_entry("T", Options(ten_points=20)).points == 20
    assert read_entry("10 3", Options(tens_swipe=False)).points == 13


@given(st.text(max_size=30) | st.text("0123456789 +x*×,.-=akqjts'♠", max_size=12))
def test_any_text_gives_points_or_advice(typed):
    try:
        points = read_entry(typed, SWOOP).points
    except BadEntry:
        return
    assert 0 <= points <= MOST_POINTS
