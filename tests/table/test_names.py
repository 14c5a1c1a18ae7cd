"""One name, as different keyboards type it."""

import pytest

from game.table.names import clean_name, comparable_name, is_same_name, likeliest, unique_name


@pytest.mark.parametrize(
    "spellings",
    [
        ["O'Neil", "O’Neil", "o‘neil", "O`Neil", "O´Neil", "OʼNeil", "O′Neil", "Ｏ＇Ｎｅｉｌ"],
        ["Anne-Marie", "Anne–Marie", "Anne‑Marie", "Anne−Marie"],
        ['Jo "Ace"', "Jo “Ace”", "Jo\xa0«Ace»"],
        ["Zoë...", "Zoe\u0308…"],
    ],
)
def test_the_shape_of_a_mark_makes_no_other_name(spellings):
    assert len({comparable_name(clean_name(typed)) for typed in spellings}) == 1
    assert unique_name(spellings[1], spellings[:1]) == f"{spellings[1]} 2"


def test_a_guess_at_who_somebody_is_needs_no_punctuation():
    members = ["O’Neil", "Anne-Marie", "Lucia", "Lucía", "Gran", "?"]
    typed = ["ONeil", "anne marie", "lucía", "LUCIA", "Gran.", "!", "Neil"]
    assert [likeliest(each, members) for each in typed] == [
        *members[:2],
        "Lucía",
        "Lucia",
        "Gran",
        None,
        None,
    ]
    assert not is_same_name("🐱", "🐶")
