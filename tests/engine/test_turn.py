"""What the worked positions leave out: events, the table's memory and the words of refusals."""

import pytest

from game.engine.errors import IllegalMove, NotYourTurn
from game.engine.moves import Flip, Flipped, PickedUp, PickUp, Play, Played, Swiped, WentOut
from game.engine.options import PRESETS, Options
from game.engine.turn import apply
from game.engine.view import legal_moves, seat_view
from tests.engine.positions import holding, position
from wording import Why

SWIPE, SWOOP = PRESETS["swipe"], PRESETS["swoop"]


def test_a_higher_four_is_a_play_then_a_pick_up_then_a_swipe():
    round = position(holding("KC KD KH", up="- KS"), pile="5C 3C")
    _, events = apply(SWIPE, round, 0, Play(("KC", "KD", "KH"), (1,)))
    assert events == [Played(0, ("KC", "KD", "KH", "KS"), (1,), 4), PickedUp(0, 2), Swiped(0, 4, "four")]


@pytest.mark.parametrize(
    ("options", "cards", "by"),
    [
        (SWOOP, "XX XX", "wild"),
        (SWIPE, "TC TD TH TS", "ten"),
        (Options(tens_swipe=False), "TC TD TH TS", "four"),
    ],
)
def test_a_swipe_says_what_made_it_and_can_end_the_round(options, cards, by):
    play = Play(tuple(cards.split()))
    after, events = apply(options, position(holding(cards), pile="KC"), 0, play)
    assert events[1:] == [Swiped(0, len(play.hand) + 1, by), WentOut(0)]
    with pytest.raises(NotYourTurn):
        apply(options, after, 1, Play(("AD",)))


def test_a_turned_card_that_is_too_high_is_not_counted_in_the_pick_up():
    after, events = apply(SWOOP, position(holding(down="KS"), pile="5C 3C"), 0, Flip(0))
    assert events == [Flipped(0, 0, "KS"), PickedUp(0, 2)]
    assert after.holdings[0].known == ("3C", "5C", "KS")


def test_picked_up_cards_are_known_until_played():
    round, _ = apply(SWOOP, position(holding("9S KS"), pile="5C 3C"), 0, PickUp())
    assert seat_view(SWOOP, round, 1).holdings[0].known == ("3C", "5C")
    round, _ = apply(SWOOP, round, 0, Play(("5C",)))
    assert seat_view(SWOOP, round, 1).holdings[0].known == ("3C",)


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (Play(("6S",)), "Sixes are too high to go on Fives"),
        (Play(("5H", "5S")), "Only four of a kind"),
        (Play(("5H", "5H")), "do not hold"),
        (Play(("5H", "6S")), "one rank"),
        (Play((), (0, 0)), "no face-up card"),
        (Play((), (-4,)), "no face-up card"),
        (Play(), "at least one"),
        (Flip(0), "on top of it first"),
        (Flip(-3), "no face-down card"),
        (PickUp(), "a card that fits"),
    ],
)
def test_a_refusal_says_why(move, told):
    round = position(holding("5H 5S 6S", up="2C", down="3C 4C"), pile="5C 5D 5C")
    with pytest.raises(IllegalMove, match=told):
        apply(SWOOP, round, 0, move)


def test_the_view_says_why_other_ranks_must_wait_for_a_turned_card():
    round = position(holding("5H 6S"), pile="9C", flipped="5C")
    refusals = legal_moves(seat_view(SWIPE, round, 0)).refusals
    assert refusals == {"6": Why("turned_card_waits", {"rank": "5"})}
    assert refusals["6"].say() == "Play the Five that you turned over."
