"""The true things that a game's end tells."""

from game.table import commands as c
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting

PILE = "KC KD QC QD JC JD 9C 8C 4C"


def told(sitting):
    return [(feat["kind"], feat["figure"], feat["name"]) for feat in sitting.state("Ann")["feats"]]


def go_out(sitting):
    sitting.rig(position(holding("2C"), holding("5C"))).play("Ann", "2C")


def test_the_two_most_remarkable_feats_are_told_at_the_end_and_not_before():
    sitting = Sitting("Ann", "Bob", players=2, rounds=2)
    sitting.start(position(holding("TC TD 2H", down="TH"), holding("KS 5C"), pile=PILE, turn=1))
    sitting.play("Bob", "KS")
    sitting.play("Ann", "TC")
    sitting.ask("Ann", c.TurnOver(sitting.table.move, 0))
    sitting.play("Ann", "")
    sitting.play("Ann", "TD")
    sitting.play("Ann", "2H")
    assert told(sitting) == []
    sitting.wait(25)
    sitting.rig(position(holding("TC"), holding("5C"), pile="KC QC JC 9C 8C 7C")).play("Ann", "TC")
    assert told(sitting) == [("pick_up", 9, "Bob"), ("swipes_in_a_row", 3, "Ann")]


def test_a_run_of_swipes_ends_with_the_turn_and_with_the_round():
    sitting = Sitting("Ann", "Bob", players=2, rounds=2).start(
        position(holding("TC 9C TD"), holding("5C 6C"))
    )
    for who, card in ("Ann", "TC"), ("Ann", "9C"), ("Bob", "5C"), ("Ann", "TD"):
        sitting.play(who, card)
    sitting.wait(25)
    sitting.rig(position(holding("TC"), holding("5C"))).play("Ann", "TC")
    assert (sitting.table.phase, told(sitting)) == ("game_over", [])


def test_a_feat_stays_with_someone_who_left_in_that_round():
    sitting = Sitting("Ann", "Bob", players=2, rounds=2)
    sitting.start(position(holding("2C 3C"), holding("TS 5C"), pile=PILE, turn=1)).play("Bob", "TS")
    sitting.ask("Bob", c.Leave())
    go_out(sitting)
    sitting.wait(25)
    sitting.arrive("Cy")
    sitting.ask("Cy", c.Leave())
    go_out(sitting)
    assert told(sitting) == [("swipe", 10, "Bob")]


def test_a_covering_robots_move_is_marked_and_a_round_thrown_away_has_no_feat():
    sitting = Sitting("Ann", "Bob", players=2)
    sitting.start(position(holding("2C 3C"), holding("KS KH"), pile=PILE, turn=1)).drop("Bob")
    sitting.wait(10)
    go_out(sitting)
    sitting.wait(25)
    sitting.rig(position(holding("TC 2C"), holding("5C"), pile=PILE)).play("Ann", "TC")
    sitting.ask("Ann", c.EndGame(sitting.table.game_number))
    assert told(sitting) == [("pick_up", 9, "Bob")]
    assert sitting.state("Ann")["feats"][0]["covered"]
