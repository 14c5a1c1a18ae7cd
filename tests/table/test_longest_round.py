"""A round in which nobody goes out is stopped, and scored as it stands."""

import pytest
from django.test import Client
from msgspec.structs import replace

from game.engine import turn
from game.engine.moves import Play
from game.engine.scoring import points
from game.engine.view import legal_moves
from game.models import RoundResult
from game.robots import easy
from game.table import commands as c
from game.table.play.finished import replay
from tests.support.results import play_round, record_round_for
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting


def stubborn(view):
    """Takes the pile whenever it can, and otherwise plays one low card for the next player to take."""
    legal, order = legal_moves(view), "A23456789JQKTX"
    held = [play for play in legal.plays if any(card[0] == play.rank for card in view.hand)]
    if not held:
        return easy.choose(view)
    best = min(held, key=lambda play: (-play.takes, play.swipe_from == 1, order.index(play.rank)))
    return Play((next(card for card in view.hand if card[0] == best.rank),), ())


def test_a_round_that_goes_nowhere_ends_at_a_thousand_moves_and_the_game_goes_on():
    sitting = Sitting("Ann", "Bob", players=2, rounds=3).start()
    assert len(play_round(sitting, stubborn)) == 1000
    state, options = sitting.state("Ann"), sitting.table.options
    assert (state["phase"], state["turn"], state["result"]["out"]) == ("round_over", None, None)
    assert state["result"]["points"] == [points(options, left) for left in state["result"]["left"]]
    assert min(state["result"]["points"]) > 0
    assert state["sheet"] == [state["result"]["points"]]
    [record] = sitting.finished
    *_, last = replay(options, record.deal, record.lead, record.moves)
    assert (record.out, last) == (None, sitting.table.game.round)
    sitting.wait(26)
    assert (sitting.table.phase, sitting.table.game.round_number) == ("playing", 2)


def near_the_end(*holdings, moves_made=999):
    sitting = Sitting("Ann", "Bob", players=2).start(position(*holdings))
    game = sitting.table.game
    sitting.table.game = replace(game, round=replace(game.round, moves_made=moves_made))
    return sitting


def test_going_out_on_the_last_move_counts():
    sitting = near_the_end(holding("2C"), holding("5C"))
    sitting.play("Ann", "2C")
    assert sitting.state("Ann")["result"]["out"] == 0


def test_a_turned_card_is_played_before_the_round_is_stopped():
    sitting = near_the_end(holding("2C", down="9D"), holding("5C"))
    sitting.ask("Ann", c.TurnOver(sitting.table.move, 0))
    assert sitting.table.phase == "playing"
    sitting.play("Ann", "")
    assert sitting.state("Ann")["result"] == {"out": None, "left": [["2C"], ["5C"]], "points": [2, 5]}


def test_a_round_that_was_stored_longer_ends_at_its_next_move():
    sitting = near_the_end(holding("2C 3C"), holding("5C"), moves_made=12_000)
    sitting.play("Ann", "2C")
    assert sitting.table.phase == "round_over"


def looked_back(game):
    client = Client()
    client.cookies["swipe_browser"] = "a" * 32
    assert client.get(f"/games/{game}/rounds/1/").status_code == 200
    return client.get(f"/api/games/{game}/rounds/1/").json()


@pytest.mark.django_db
def test_a_stopped_round_is_stored_and_can_be_looked_back_on(monkeypatch):
    monkeypatch.setattr(turn, "LONGEST_ROUND", 12)
    record = looked_back(record_round_for("a" * 32))
    assert len(record["moves"]) in (12, 13)
    assert min(record["points"]) > 0
    assert list(RoundResult.objects.values_list("went_out", flat=True)) == [False] * 4


@pytest.mark.django_db
def test_a_longer_round_on_record_is_replayed_whole(monkeypatch):
    game = record_round_for("a" * 32)
    whole = looked_back(game)
    monkeypatch.setattr(turn, "LONGEST_ROUND", 12)
    assert looked_back(game) == whole
