"""Deal them in, Take a break, Just watch, and a couple on one page."""

import pytest

from game.store.format import FORMAT, decode, encode
from game.table import commands as c
from game.table.door.entry import MOST_WATCHERS
from game.table.errors import NotAllowed
from game.table.play.finished import FinishedGame
from game.table.seating import couples
from tests.support.results import play_round
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def full_game(players, *watchers, **options):
    sitting = Sitting(*NAMES[:players], players=players, **options).start()
    for name in watchers:
        sitting.arrive(name)
    return sitting


def deal_in(sitting, name):
    sitting.ask("Ann", c.AddSeat(sitting.person(name).peer))


def end_round(sitting, *leftovers):
    """Ann goes out, and leaves the others with these cards."""
    sitting.rig(position(holding("AS"), *map(holding, leftovers))).play("Ann", "AS")


def refusal(ask, *args):
    with pytest.raises(NotAllowed) as refused:
        ask(*args)
    return refused.value.why.code


def seat_facts(sitting, *names):
    return [tuple(seat.get(name) for name in names) for seat in sitting.state("Ann")["seats"]]


def test_a_latecomer_starts_at_the_next_deal_on_the_rounded_mean():
    sitting = full_game(3, "Zoe", rounds=2)
    assert sitting.state("Ann")["may"]["add_seat"] == [sitting.person("Zoe").peer]
    deal_in(sitting, "Zoe")
    deal_in(sitting, "Zoe")
    assert sitting.state("Zoe")["watchers"][0]["dealt_in"]
    assert "add_seat" not in sitting.state("Ann")["may"]
    end_round(sitting, "KC 3C", "7C")
    assert seat_facts(sitting, "score", "start") == [(0, None), (13, None), (7, None)]

    sitting.wait(25)
    state = sitting.state("Zoe")
    assert (state["you"], len(state["hand"]), state["sheet"]) == (3, 11, [[0, 13, 7, 0]])
    assert seat_facts(sitting, "score", "start", "missed") == [(0, 0, 0), (13, 0, 0), (7, 0, 0), (7, 7, 1)]

    end_round(sitting, "2C", "2C", "5C")
    [game] = [each for each in sitting.finished if isinstance(each, FinishedGame)]
    assert [(seat.total, seat.own_rounds) for seat in game.seats[2:]] == [(9, (7, 2)), (12, (5,))]


@pytest.mark.parametrize(("leftover", "start"), [("AC", 1), ("4C", 2), ("5C", 3), ("7C", 4)])
def test_a_mean_that_ends_in_a_half_goes_up(leftover, start):
    sitting = full_game(2, "Zoe")
    deal_in(sitting, "Zoe")
    end_round(sitting, leftover)
    sitting.wait(25)
    assert seat_facts(sitting, "start")[2] == (start,)


@pytest.mark.parametrize(
    ("players", "options", "decks", "hand"),
    [(5, {}, 2, 9), (6, {}, 3, 11), (4, {"decks": "by_table"}, 3, 11), (7, {"decks": 4}, 4, 11)],
)
def test_the_deal_follows_the_new_size(players, options, decks, hand):
    sitting = full_game(players, "Zoe", **options)
    deal_in(sitting, "Zoe")
    play_round(sitting)
    sitting.wait(25)
    assert sitting.state("Zoe")["options"]["decks"] == decks
    assert seat_facts(sitting, "cards") == [(hand,)] * (players + 1)


def test_the_lead_passes_from_the_last_seat_to_the_new_one():
    sitting = full_game(2, "Zoe")
    while sitting.table.game.lead != 1:
        end_round(sitting, "2C")
        sitting.wait(25)
    deal_in(sitting, "Zoe")
    end_round(sitting, "2C")
    sitting.wait(25)
    assert (sitting.table.game.lead, sitting.table.turn) == (2, 2)


def test_who_cannot_be_dealt_in():
    sitting = full_game(7, "Yan", "Zoe")
    sitting.arrive("TV", watch=True)
    assert refusal(sitting.ask, "Bob", c.AddSeat(sitting.person("Zoe").peer)) == "not_host"
    assert refusal(deal_in, sitting, "TV") == "tv_takes_no_seat"
    assert refusal(deal_in, sitting, "Bob") == "not_a_watcher"
    deal_in(sitting, "Yan")
    assert refusal(deal_in, sitting, "Zoe") == "no_more_seats"
    assert "add_seat" not in sitting.state("Ann")["may"]
    sitting.drop("Yan")
    deal_in(sitting, "Zoe")
    sitting.arrive("Yan", resume=True)
    assert [each.get("dealt_in") for each in sitting.state("Ann")["watchers"]] == [True, None, None]

    assert refusal(deal_in, full_game(6, "Zoe", decks=2), "Zoe") == "cards_do_not_go_round"
    assert refusal(deal_in, Sitting("Ann", "Bob", players=2), "Bob") == "only_in_game"


def test_being_dealt_in_outlasts_a_restart_but_not_leaving():
    sitting = full_game(2, "Yan", "Zoe")
    deal_in(sitting, "Yan")
    deal_in(sitting, "Zoe")
    end_round(sitting, "2C")
    sitting.ask("Yan", c.Leave())
    sitting.apply(c.DropProcesses({"p1": sitting.now}))
    sitting.table = decode(FORMAT, encode(sitting.table))
    for name in "Ann", "Bob", "Zoe":
        sitting.arrive(name, resume=True)
    sitting.arrive("Yan")
    sitting.wait(25)
    assert sitting.names() == ["Ann", "Bob", "Zoe"]


def test_a_game_that_ends_first_seats_the_latecomer_in_the_lobby():
    sitting = full_game(2, "Yan", "Zoe", rounds=1)
    deal_in(sitting, "Zoe")
    end_round(sitting, "2C")
    sitting.ask("Bob", c.PlayAgain(1))
    assert sitting.names() == ["Ann", "Bob", "Zoe"]


def test_a_game_ended_in_a_latecomers_first_round_is_not_theirs():
    sitting = full_game(2, "Zoe")
    deal_in(sitting, "Zoe")
    end_round(sitting, "KC")
    sitting.wait(25)
    sitting.ask("Ann", c.EndGame(1))
    assert [seat.own_rounds for seat in sitting.finished[-1].seats] == [(0,), (10,)]
    sitting.ask("Ann", c.PlayAgain(1))
    assert [each["name"] for each in sitting.state("Zoe")["last_game"]] == ["Ann", "Bob"]


def test_a_latecomer_who_has_finished_no_round_shares_no_win():
    sitting = full_game(2, "Zoe")
    deal_in(sitting, "Zoe")
    sitting.rig(position(holding("AS"), holding("AC"), sheet=[(1, 0)])).play("Ann", "AS")
    sitting.wait(25)
    sitting.ask("Ann", c.EndGame(1))
    assert (seat_facts(sitting, "score"), sitting.state("Zoe")["winners"]) == ([(1,)] * 3, [0, 1])


def test_a_break_lasts_through_a_reload_and_a_deal_until_its_player_is_back():
    sitting = full_game(2).rig(position(holding("4C 9C"), holding("2C")))
    sitting.ask("Bob", c.Lend(1))
    sitting.drop("Bob")
    sitting.arrive("Bob")
    assert seat_facts(sitting, "lent", "on_break") == [(False, None), (True, True)]
    sitting.play("Ann", "4C")
    sitting.wait(1)
    sitting.ask("Ann", c.Ready(1))
    assert (sitting.table.game.round_number, sitting.person("Bob").on_break) == (2, True)
    sitting.ask("Bob", c.Back())
    assert seat_facts(sitting, "away", "on_break") == [(False, None)] * 2
    assert refusal(Sitting("Ann").ask, "Ann", c.Lend(0)) == "only_in_game"


def test_whoever_just_watches_stays_unseated_until_they_ask_and_then_gets_their_own_seat():
    sitting = Sitting("Ann", "Bob", "Cy", players=4).start()
    sitting.ask("Bob", c.Leave())
    sitting.ask("Cy", c.SitOut())
    sitting.drop("Cy")
    sitting.arrive("Cy")
    assert sitting.names() == ["Ann", "robot", "robot", "robot"]
    assert (sitting.state("Cy")["hand"], sitting.state("Ann")["watchers"][0]["sits_out"]) == ([], True)
    sitting.ask("Cy", c.Sit())
    assert sitting.names() == ["Ann", "robot", "Cy", "robot"]

    sitting.ask("Ann", c.SitOut())
    sitting.ask("Cy", c.EndGame(1))
    sitting.ask("Cy", c.PlayAgain(1))
    assert sitting.names() == ["", "", "Cy", ""]


def test_the_winner_who_stays_to_watch_keeps_their_name_on_the_result():
    sitting = full_game(2, rounds=1)
    end_round(sitting, "2C")
    sitting.ask("Ann", c.SitOut())
    assert seat_facts(sitting, "name", "kind") == [("Ann", "person"), ("Bob", "person")]


def test_just_watch_is_refused_when_there_is_no_room_to_watch():
    sitting = full_game(2, *(f"W{number}" for number in range(MOST_WATCHERS)))
    assert refusal(sitting.ask, "Bob", c.SitOut()) == "table_full"


def test_a_couple_is_shown_as_one_only_while_they_share_a_device():
    sitting = Sitting("Ann", players=2)
    sitting.arrive("Bob", device="b-Ann", beside="Ann")
    assert seat_facts(sitting, "beside") == [(None,), (sitting.person("Ann").peer,)]
    assert [couples.partner(sitting.table, who, "b-Ann") for who in ("Ann", "Bob")] == ["Bob", "Ann"]
    sitting.arrive("Ann", device="phone")
    assert seat_facts(sitting, "beside") == [(None,), (None,)]
    assert couples.partner(sitting.table, "Bob", "b-Ann") is None
