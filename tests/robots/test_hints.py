import os
import re

import pytest
from hypothesis import given
from msgspec.structs import replace

from benchmarks.hints import gambles
from game.engine.moves import Flip, PickUp, Play
from game.engine.options import PRESETS, Options
from game.engine.view import seat_view
from game.protocol.hints import hint_for
from game.robots import choose, expert, randomness, weights
from game.robots.candidates import candidates
from game.robots.concerns import FEATURES, by_concern, deciding
from game.robots.expert import Expert
from game.robots.reasons import reason_for
from tests.engine import strategies
from tests.engine.positions import holding, position, seeded, some_positions
from tests.robots.claims import CLAIMS, Case
from wording import Why, Words
from wording.sentences.hints import SENTENCES

SWIPE = PRESETS["swipe"]


def hint(view):
    given = hint_for(view, 0, "en")
    return given.action, given.reason


def test_every_reason_has_its_claims_listed():
    assert CLAIMS.keys() == SENTENCES.keys()


def assert_true_as_read(judge, round, best, other):
    options, why = judge.view.options, reason_for(judge, best, other)
    case, reason = Case(options, round, best, other), why.say(Words(preset=options.preset))
    assert case.bears_out(why), (why, reason, best, other, round)
    assert case.misreadings(reason) == [], (reason, best, other, round)
    assert re.fullmatch(r"[A-Z].{15,95}[.!]", reason)
    foreign = "swipe|face-down" if options.preset == "swoop" else "swoop|mystery"
    assert not re.search(foreign, reason.replace("SWIPE card", ""), re.I)


@seeded(int(os.environ.get("HINT_ROUNDS", 70)))
@given(strategies.options(), strategies.seeds)
def test_every_reason_is_true_as_a_beginner_reads_it(options, seed):
    """In each position of a round. A few are set against every move, as Look back may set them."""
    for at, round in enumerate(some_positions(options, seed, 150)):
        view = seat_view(options, round, round.turn)
        judge = Expert(view)
        best, next_best = judge.best_two()
        for other in {next_best, *(candidates(view) if at < 12 else ())} - {best, None} or [None]:
            assert_true_as_read(judge, round, best, other)


@pytest.mark.parametrize(
    ("round", "reason"),
    [
        (position(holding("KC"), "5S 3S"), "Nothing fits, so play a King and pick up 2 cards."),
        (
            position(holding("2C 4C 9C 9D"), "5S 3S", flipped="9H"),
            "The card that you turned over is too high, so play three Nines and pick up 2 cards.",
        ),
        (
            position(holding("9C JC KC TC"), "8S 8D 7S 6S 5S 4S 3S"),
            "Only a swipe card fits. Play a Ten, so that you need not pick up 7 cards.",
        ),
    ],
)
def test_a_pick_up_is_named_when_it_comes_or_is_dodged(round, reason):
    assert hint(seat_view(SWIPE, round, 0))[1] == reason


def test_a_card_that_cannot_fit_is_not_called_a_gamble():
    seen = tuple(rank + suit for rank in "AT" for suit in "CDHS" * 2)[1:]
    round = replace(position(holding(down="9C"), "KS AC", rival=holding("5C")), cleared=seen)
    assert hint(seat_view(SWIPE, round, 0))[1] == (
        "No face-down card can fit, so you pick up 2 cards, but it gets one off the table."
    )


def test_a_run_of_five_is_not_called_four():
    round = position(holding("2C 6C JC JD JH"), "JS JS")
    judge = Expert(seat_view(Options(four_limit=False), round, 0))
    why = reason_for(judge, Play(("JC", "JD", "JH")), Play(("JC",)))
    assert why.say() == "Five Jacks together make a swipe, so you go again."


def test_a_hint_is_experts_choice_even_where_a_robot_would_vary():
    start = position(holding("2C 4C 6C 8C QC KC"), "KS")
    views = [seat_view(SWIPE, replace(start, moves_made=moves), 0) for moves in range(100, 200)]
    assert any(randomness.stalemate_breaker(view) not in (None, expert.choose(view)) for view in views)
    assert {hint(view) for view in views} == {hint(seat_view(SWIPE, start, 0))}
    assert len({choose(view, "expert") for view in views}) > 1


def test_each_feature_belongs_to_one_concern():
    assert sorted(name for names in FEATURES.values() for name in names) == sorted(weights.TAKE_BY_PLAYING)


@seeded(30)
@given(strategies.options(), strategies.seeds)
def test_a_moves_concerns_add_up_to_its_score(options, seed):
    for round in some_positions(options, seed, 6):
        judge = Expert(seat_view(options, round, round.turn))
        for move in candidates(judge.view):
            if not (worth := judge.worth(move)).wins:
                assert sum(by_concern(judge, move).values()) == pytest.approx(worth.score)


@pytest.mark.parametrize(
    ("round", "concern", "reason"),
    [
        (
            position(holding("3C 5C QC"), "KS"),
            "high_cards",
            "Get rid of a Queen first, since Fives are easier to play later.",
        ),
        (
            position(holding("8C QC KC TC"), "KS QS JS JH 9S 9D 8H"),
            "swipe_cards",
            "Play an Eight, and save a swipe card for when you need it.",
        ),
        (
            position(holding("3C QC KC"), "JS 9S 8H 7S 6D 5S 4S"),
            "picking_up",
            "Play a Three, since Kings are too high for this pile.",
        ),
    ],
)
def test_the_reason_is_what_set_the_move_above_the_next_best(round, concern, reason):
    view = seat_view(SWIPE, round, 0)
    judge = Expert(view)
    assert deciding(judge, *judge.best_two())[0] == concern
    assert hint(view)[1] == reason


def test_the_same_move_gets_another_reason_against_another_rival():
    judge = Expert(seat_view(SWIPE, position(holding("2C 9C TC KC"), "QS JS JH 9H"), 0))
    codes = [reason_for(judge, Play(("9C",)), Play((other,))).code for other in ("2C", "TC", "KC")]
    assert codes == ["shed_higher", "save_swipe_card", "other_is_too_high"]


@pytest.mark.parametrize(
    ("preset", "round", "move", "reason"),
    [
        ("swipe", position(holding("4C 4D"), "5S"), Play(("4C", "4D")), "Play your last cards and go out!"),
        (
            "swipe",
            position(holding("2C 6C 9C"), "9S 9D 9H"),
            Play(("9C",)),
            "Four Nines together make a swipe, so you go again.",
        ),
        (
            "swoop",
            position(holding("2C 4C", down="- 9C 9D")),
            Flip(1),
            "The pile is empty, so it is safe to get rid of a mystery card.",
        ),
        (
            "swoop",
            position(holding("2C 4C 8C XX"), "9S", rival=holding("AD")),
            Play(("XX",)),
            "Someone is nearly out, and keeping a Joker could cost you 50 points.",
        ),
        (
            "swoop",
            position(holding("8C KC"), "3S"),
            PickUp(),
            "None of your cards fits. Pick up the pile, and then you may lead anything.",
        ),
    ],
)
def test_a_hint_is_experts_move_with_its_reason(preset, round, move, reason):
    view = seat_view(PRESETS[preset], round, 0)
    assert hint(view) == (move, reason)
    assert choose(view, "expert") == move


def test_a_hint_to_turn_a_card_gives_the_share_of_unseen_cards_that_fit():
    round = position(holding(down="9C 9D"), "KS 7S")
    given = hint_for(seat_view(SWIPE, round, 0), 5, "en")
    # Of 104 cards the pile's two have been seen. Aces to Sevens and the Tens fit, less the pile's Seven.
    assert (given.action, given.fits) == (Flip(0), 63 / 102)
    assert given.reason == "You have only face-down cards left, so turn one over. 6 in 10 fit."
    assert hint_for(seat_view(SWIPE, position(holding("4C 9C"), "5S"), 0), 5, "en").fits is None


@pytest.mark.parametrize(
    ("chance", "odds"),
    [
        (0, "None can fit."),
        (0.04, "Fewer than 1 in 10 fit."),
        (0.1, "1 in 10 fits."),
        (0.96, "More than 9 in 10 fit."),
        (1, "Whatever it is, it fits."),
    ],
)
def test_rounding_never_makes_a_gamble_certain(chance, odds):
    assert Why("flip_some_time", {"fits": chance}).say().endswith(f". {odds}")


def test_the_stated_chances_match_what_the_turned_cards_do():
    turns = list(gambles(SWIPE, "standard", range(250)))
    for these in ([t for t in turns if t[0] < 0.6], [t for t in turns if t[0] >= 0.6]):
        assert len(these) > 100
        stated, fitted = (sum(column) / len(these) for column in zip(*these, strict=True))
        assert fitted == pytest.approx(stated, abs=0.07)
