import pytest

from game.codes import BadCode, normalise_code, random_code


@pytest.mark.parametrize(
    "typed",
    [
        "smith7",
        " SMI TH-7\n",
        "smi–th\u00a07",
        "ｓｍｉｔｈ７",
        "https://cards.example.org/t/SMITH7/",
        "Come and play: cards.example.org/t/smi%20th7?from=chat",
        "(http://localhost:8000/t/SMITH7).",
        "“cards.example.org/t/SMITH7”; see you",
        "cards.example.org/t/SMITH7🃏",
    ],
)
def test_codes_are_read_as_people_type_and_paste_them(typed):
    assert normalise_code(typed) == "SMITH7"


@pytest.mark.parametrize(
    "typed", ["", "ab", "a-b", "x" * 17, "smith!", "müller", "https://example.org/", "/t/café/"]
)
def test_other_text_is_refused(typed):
    with pytest.raises(BadCode):
        normalise_code(typed)


def test_random_codes_have_six_characters_and_no_look_alikes():
    codes = [random_code() for _ in range(300)]
    assert {len(code) for code in codes} == {6}
    assert set("".join(codes)).isdisjoint("0O1IL5S8B2Z")
