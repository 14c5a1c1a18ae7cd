import pytest

from game.engine.cards import HEIGHT
from game.engine.errors import IllegalMove, NotYourTurn
from game.table import commands as c
from game.table.errors import NotAllowed, Stale
from game.table.play.finished import FinishedGame, FinishedRound
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting


@pytest.mark.parametrize("seed", range(10))
def test_the_highest_cut_leads(seed):
    sitting = Sitting("Ann", seed=seed, players=8).start()
    state = sitting.state("Ann")
    heights = [HEIGHT[card[0]] for card in state["events"][0]["cards"]]
    assert [seat for seat, height in enumerate(heights) if height == max(heights)] == [state["turn"]]


def test_refusals_come_in_the_protocols_order():
    sitting = Sitting("Ann", "Bob", players=2).start(position(holding("2C"), holding("3C")))
    sitting.arrive("Cy")
    move = sitting.table.move
    for who, counter, refusal in [
        ("Cy", move - 1, NotAllowed),
        ("Bob", move - 1, Stale),
        ("Bob", move, NotYourTurn),
        ("Ann", move, IllegalMove),
    ]:
        with pytest.raises(refusal):
            sitting.ask(who, c.PlayCards(counter, ("KS",)))


def test_the_deciding_move_goes_straight_to_game_over_and_a_tie_shares_the_win():
    sitting = Sitting("Ann", "Bob", players=3, target=100).start(
        position(holding("2C"), holding("5C"), holding("KC", down="TD"), sheet=[[15, 10, 40]])
    )
    sitting.play("Ann", "2C")
    state = sitting.state("Bob")
    assert (state["phase"], state["turn"], state["winners"]) == ("game_over", None, [0, 1])
    assert state["result"] == {"out": 0, "left": [[], ["5C"], ["KC", "TD"]], "points": [0, 5, 60]}
    assert [seat["score"] for seat in state["seats"]] == [15, 15, 100]
    assert [type(finished) for finished in sitting.finished] == [FinishedRound, FinishedGame]


def test_a_game_of_set_rounds_ignores_the_target():
    sitting = Sitting("Ann", players=2, target=100, rounds=3)
    sitting.start(position(holding("2C"), holding("5C"), sheet=[[0, 400]])).play("Ann", "2C")
    assert sitting.table.phase == "round_over"
    sitting.rig(position(holding("2C"), holding("5C"))).play("Ann", "2C")
    assert sitting.table.phase == "game_over"


@pytest.mark.parametrize(("sheet", "winners"), [([], []), ([[9, 0]], [1])])
def test_end_game_throws_the_round_away_and_shows_none_of_its_cards(sheet, winners):
    sitting = Sitting("Ann", players=2).start(position(holding("2C"), holding("KC", down="QD"), sheet=sheet))
    with pytest.raises(Stale):
        sitting.ask("Ann", c.EndGame(0))
    sitting.ask("Ann", c.EndGame(1))
    state = sitting.state("Ann")
    assert (state["phase"], state["winners"], state["result"]) == ("game_over", winners, None)
    assert "KC" not in str(state)
    assert "QD" not in str(state)
    assert len(sitting.finished) == len(sheet)
