"""Games played move by move from planted positions. Each expected figure follows from the rules alone."""

from io import StringIO

import pytest
from django.core.management import call_command

from accounts import export
from game.models import GameResult, RoundResult, Summary
from game.table import commands
from tests.support.results import StoredSitting, record_game
from tests.support.rigging import holding

NOTHING = {
    "games": 0, "wins": 0, "win_rate": None, "streak": None, "best_streak": None, "best_winning_score": None,
    "rounds": 0, "went_out": 0, "ten_swipes": 0, "four_swipes": 0, "pick_ups": 0, "cards_picked_up": 0,
    "points_per_round": None, "full_tables": 0, "full_table_wins": 0,
}  # fmt: skip
WON = {"games": 1, "wins": 1, "win_rate": 1, "streak": 1, "best_streak": 1}
LOST = {"games": 1, "win_rate": 0, "streak": -1, "best_streak": 0}
FULL_WIN = WON | {"full_tables": 1, "full_table_wins": 1}
FULL_LOSS = LOST | {"full_tables": 1}


@pytest.fixture
def sit(people):
    return lambda *names, **options: StoredSitting(*names, accounts=people, **options)


@pytest.fixture
def has(client):
    """Checks every figure, as kept move by move and again as rebuilt from the results."""

    def check(name, *base, **figures):
        expected = {"name": name} | NOTHING | dict(*base) | figures
        assert client.get(f"/api/players/{name}/").json() == expected
        Summary.objects.filter(user__username=name).update(wins=77, rounds=77, streak=77, points=77)
        call_command("rebuild_funtistics", stdout=StringIO())
        assert client.get(f"/api/players/{name}/").json() == expected

    return check


def test_figures_with_nothing_behind_them_are_null(people, has):
    has("Ann")


def test_a_game_with_every_kind_of_swipe_and_pick_up(sit, has):
    table = sit("Ann", "Bob", rounds=2, wilds=True)
    table.deal(holding("TS TD XX 5C 5D 9H"), holding("8C 8D 8H 8S KC 2C", down="QH"), pile="7C 5H 5S")
    table.play("Ann", "5C 5D")  # Completes four Fives.
    table.play("Ann", "TS TD")  # Two tens are one swipe.
    table.play("Ann", "9H")
    table.play("Bob", "KC")  # Higher: takes 1 card.
    table.play("Ann", "XX")  # A swipe, and out. Bob has 32 + 2 + 9 + 10 = 53.
    has("Ann", rounds=1, went_out=1, ten_swipes=2, four_swipes=1, points_per_round=0)

    table.deal(holding("3C 4C", down="KD"), holding("8C 8D 8H 8S"), pile="6C 6D 2H", turn=1)
    table.play("Bob", "8C 8D 8H 8S")  # A higher four: takes 3 cards, and swipes.
    table.play("Bob", "6C 6D")
    table.flip("Ann", 0)
    table.play("Ann", "")  # The turned King takes 2 cards.
    table.play("Bob", "2H")  # Out. Ann has 3 + 4 + 6 + 6 = 19.
    both = {"rounds": 2, "went_out": 1, "four_swipes": 1}
    ann = {"best_winning_score": 19, "ten_swipes": 2, "pick_ups": 1, "cards_picked_up": 2}
    has("Ann", FULL_WIN, **both, **ann, points_per_round=9.5)
    has("Bob", FULL_LOSS, **both, pick_ups=2, cards_picked_up=4, points_per_round=26.5)


def test_swoop_counts_pick_up_and_a_turned_card_by_the_old_pile_alone(sit, has):
    rules = {"too_high": "pick_up_and_lead", "flip_too_high": "pick_up_and_lead", "tens_swipe": False}
    table = sit("Ann", "Bob", rounds=1, **rules)
    table.deal(holding("TS TD TH TC", down="KD"), holding("2C 3C"), pile="9C 4C 4D")
    table.ask("Ann", commands.TakePile(table.table.move))  # 3 cards.
    table.play("Ann", "TS TD TH TC")  # Tens are ordinary here, so this is a four-card swipe.
    table.play("Ann", "4C 4D")
    table.play("Bob", "3C")
    table.flip("Ann", 0)  # 3 more cards, and her own King does not count.
    table.play("Ann", "KD")
    table.play("Bob", "2C")  # Ann has 9 + 4 + 4 + 3.
    has("Ann", FULL_LOSS, rounds=1, four_swipes=1, pick_ups=2, cards_picked_up=6, points_per_round=20)


def test_a_shared_win_is_a_win_for_each(sit, has, client):
    table = sit("Ann", "Bob", "Cyd", rounds=2)
    table.deal(holding("2C"), holding("7C"), holding("KC")).play("Ann", "2C")
    table.deal(holding("3C 4C"), holding("2C"), holding("AC"), turn=1).play("Bob", "2C")
    for name in ("Ann", "Bob"):
        has(name, FULL_WIN, best_winning_score=7, rounds=2, went_out=1, points_per_round=3.5)
    has("Cyd", FULL_LOSS, rounds=2, points_per_round=5.5)
    assert "Shared win" in client.get("/players/Ann/").text
    assert "3rd of 3" in client.get("/players/Cyd/").text


def test_a_covered_seat_gets_the_round_and_the_game_but_not_the_robots_swipes(sit, has):
    table = sit("Ann", "Bob", rounds=1)
    table.deal(holding("TS TD"), holding("9C"))
    table.play("Ann", "TS")
    table.drop("Ann")
    table.wait(12)  # A robot plays her other ten, and she is out.
    has("Ann", FULL_WIN, best_winning_score=0, rounds=1, went_out=1, ten_swipes=1, points_per_round=0)
    has("Bob", FULL_LOSS, rounds=1, points_per_round=9)


def test_a_seat_taken_over_counts_from_the_round_that_its_new_holder_finishes(sit, has):
    table = sit("Ann", "Bob", rounds=2)
    table.deal(holding("2C"), holding("5C")).play("Ann", "2C")
    table.deal(holding("KC QC"), holding("TS TD 3C"), turn=1).play("Bob", "TS")
    table.ask("Bob", commands.Leave())
    table.arrive("Cyd")
    table.play("Cyd", "TD")
    table.play("Cyd", "3C")
    has("Bob", rounds=1, points_per_round=5)
    # The seat's total, Bob's 5 included; and a robot held it for a moment.
    has("Cyd", WON, best_winning_score=5, rounds=1, went_out=1, ten_swipes=1, points_per_round=0)
    has("Ann", LOST, rounds=2, went_out=1, points_per_round=10)


def test_end_game_counts_finished_rounds_and_only_those_who_finished_one(sit, has):
    table = sit("Ann", players=2)
    table.deal(holding("2C"), holding("5C")).play("Ann", "2C")
    table.deal(holding("TS KC 2C"), holding("5C")).play("Ann", "TS")
    table.arrive("Bob")
    table.end_game("Ann")
    has("Ann", WON, best_winning_score=0, rounds=1, went_out=1, points_per_round=0)
    has("Bob")


def test_end_game_with_no_finished_round_counts_nothing(sit, has):
    table = sit("Ann", "Bob")
    table.deal(holding("TS KC 2C"), holding("5C")).play("Ann", "TS")
    table.end_game("Ann")
    has("Ann")
    has("Bob")


def test_a_guest_who_signs_in_keeps_the_rounds_swipes_and_gets_the_game(sit, has, people):
    table = sit("Visitor", "Bob", rounds=1)
    table.deal(holding("TS 2C"), holding("5C")).play("Visitor", "TS")
    table.sign_in_as("Visitor", people[0])
    table.play("Visitor", "2C")
    has("Ann", FULL_WIN, best_winning_score=0, rounds=1, went_out=1, ten_swipes=1, points_per_round=0)


def test_streaks_and_the_best_score_over_many_games(people, has):
    ann = people[0]
    for own, robots in [(30, 90), (12, 90), (40, 90), (5, 0), (20, 90), (50, 0), (53, 0)]:
        record_game((ann, own), ("robot", robots))
    runs = {"streak": -2, "best_streak": 3, "best_winning_score": 12}
    has("Ann", runs, games=7, wins=4, win_rate=4 / 7, rounds=7, went_out=4, points_per_round=30)


def test_deleting_an_account_leaves_the_others_results_whole(sit, has, people, client):
    table = sit("Ann", "Bob", rounds=1)
    table.deal(holding("2C"), holding("5C")).play("Ann", "2C")
    ann = people[0]
    data = export.everything_about(ann)
    assert (data["funtistics"]["wins"], data["games"][0]["won"], data["rounds"][0]["went_out"]) == (
        1,
        True,
        True,
    )
    ann.delete()
    has("Bob", FULL_LOSS, rounds=1, points_per_round=5)
    assert [row.user_id for row in Summary.objects.all()] == [people[1].pk]
    assert (RoundResult.objects.count(), GameResult.objects.count()) == (2, 2)
    page = client.get("/players/Bob/").text
    assert "2nd of 2" in page
    assert "1\u00a0former player" in page
    assert "Ann" not in page


def test_a_move_that_cannot_be_stored_whole_counts_nothing_until_it_is(sit, has, monkeypatch):
    table = sit("Ann", "Bob", rounds=1)
    table.deal(holding("2C"), holding("5C"))
    with monkeypatch.context() as broken:
        broken.setattr(Summary, "add_game", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            table.play("Ann", "2C")
    has("Bob")
    table.play("Ann", "2C")
    has("Bob", FULL_LOSS, rounds=1, points_per_round=5)
