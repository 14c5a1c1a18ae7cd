"""Joins, drops, clock jumps and commands in any order, from fixed seeds."""

import json
from collections import Counter
from random import Random

import pytest
from msgspec import convert
from msgspec.structs import replace

from game.engine.errors import Refusal
from game.protocol.states import States
from game.store.format import FORMAT, decode, encode
from game.table import commands as c
from game.table.names import comparable_name
from game.table.people import Profile
from game.table.play.finished import FinishedRound
from game.table.seating import latecomers
from tests.support.player import simple_move
from tests.support.sitting import Sitting
from tests.table.promises import Watched

PEOPLE = ["Ann", "Bob", "Cy", "Di", "Ed"]
STEPS = 3000


def any_request(sitting, dice):
    table = sitting.table
    peer = dice.choice([*(person.peer for person in table.people), "nobody"])
    seat, on = dice.randrange(5), dice.random() < 0.4
    options = {"players": dice.randint(2, 4), "target": 100, "layout": dice.choice(["covered", "none"])}
    options["rounds"] = dice.choice([None, 2])
    common = [
        c.Configure(dice.choice(["swipe", "boxed", "swoop"]), options),
        c.Start(),
        c.Ready(table.game.round_number if table.game else 0),
        c.PlayAgain(table.game_number),
        c.TurnOver(table.move, seat % 4),
        c.TakePile(table.move),
        c.Sit(),
        c.Pause(on),
        c.Nudge(),
        c.Lend(dice.choice([table.turn or 0, seat])),
        c.Back(),
        c.Lock(on),
        c.Admit(peer),
        c.MakeHost(peer),
        c.GiveSeat(seat, peer),
        c.Claim(dice.choice([seat, seat, None])),
        c.RefuseClaim(peer),
        c.AddSeat(peer),
    ]
    return dice.choice(
        [c.EndGame(table.game_number), c.Leave(), c.SitOut(), c.Remove(peer)]
        if dice.random() < 0.08
        else common
    )


def any_profile(player, dice):
    name = dice.choice([player, player, "Mom", "Gort"])
    return Profile(player, name, has_account=player in ("Ann", "Bob"))


def arrive(sitting, who, dice):
    """Usually as the device's own player."""
    sitting.arrive(
        who,
        profile=any_profile(who if dice.random() < 0.8 else dice.choice(PEOPLE), dice),
        tab=who + dice.choice("ab"),
        process=dice.choice(["p1", "p2"]),
        resume=dice.random() < 0.4,
        watch=dice.random() < 0.1,
        ask=dice.random() < 0.5,
    )


def something_rare(sitting, who, dice):
    other = dice.choice([each for each in PEOPLE if each != who])
    return dice.choice(
        [
            [c.DropProcesses({"p1": sitting.now})],
            [c.SendOut(who, "banned")],
            [c.SendOut(who, "deleted"), c.ForgetName(who)],
            [c.EndPasses(who)],
            [c.Merge(who, any_profile(other, dice))],
            [c.Describe(any_profile(who, dice))],
            [c.Uninvite(who, other)],
            [c.Close()],
            *[[c.Invite(who, other)]] * 4,
        ]
    )


def hosts_request(table, dice):
    if knockers := [person.peer for person in table.people if person.knocking]:
        return dice.choice([c.Admit, c.Admit, c.Remove])(dice.choice(knockers))
    if not table.in_game:
        return c.PlayAgain(table.game_number) if table.game else c.Start()
    if watchers := latecomers.candidates(table):
        return c.AddSeat(dice.choice(watchers))
    return c.Remove(dice.choice(table.people).peer) if dice.random() < 0.2 else c.Lock(dice.random() < 0.7)


def do_anything(sitting, dice):
    who, roll = dice.choice(PEOPLE), dice.random()
    on_turn = sitting.table.in_seat(sitting.table.turn)
    if roll < 0.08 or who not in sitting.sockets:
        arrive(sitting, who, dice)
    elif roll < 0.115:
        sitting.drop(who)
    elif roll < 0.13:
        for command in something_rare(sitting, who, dice):
            sitting.apply(command)
    elif roll < 0.22:
        sitting.wait(dice.choice([0.5, 3, 9, 31, 61]))
    elif roll < 0.23:
        sitting.now += dice.choice([-30, 301, 86_400])
    elif roll < 0.6 and on_turn and on_turn.link:
        sitting.apply(c.Asked(on_turn.link.socket, legal_request(sitting, on_turn)))
    elif roll < 0.63 and (host := sitting.table.acting_host()) and host.link:
        sitting.apply(c.Asked(host.link.socket, hosts_request(sitting.table, dice)))
    else:
        sitting.ask(who, any_request(sitting, dice))


def view(table, person, now):
    return json.loads(bytes(States(table, [], now).seen_by(person)))


def legal_request(sitting, person):
    return convert(
        simple_move(view(sitting.table, person, sitting.now)), c.PlayCards | c.TurnOver | c.TakePile
    )


def assert_sound(table):
    seats = [person.seat for person in table.seated()]
    assert len({*seats, *table.robots}) == len(seats) + len(table.robots)
    assert {*seats, *table.robots} <= set(range(table.options.players))
    assert not table.in_game or len(seats) + len(table.robots) == table.options.players
    if game := table.game:
        assert {len(game.round.holdings), *map(len, game.sheet)} == {table.options.players}
        assert len(game.deal) == 2 * table.options.cards_dealt <= 2 * table.options.cards_in_pack
    names = [
        comparable_name(name)
        for name in (*(person.name for person in table.people if not person.knocking), *table.robots.values())
    ]
    assert len(set(names)) == len(names)
    players = [person for person in table.people if not person.is_tv]
    assert len({person.player for person in players}) == len(players)
    peers = [person.peer for person in (*table.people, *table.door.gone)]
    assert len(set(peers)) == len(peers)
    assert all((person.standing == "seated") == (person.seat is not None) for person in table.people)
    assert table.host in ([person.peer for person in table.seated()] or [None])
    assert not any(person.robot_plays == "as_cover" and person.link for person in table.people)
    assert decode(FORMAT, encode(table)) == table


def assert_not_stuck(sitting):
    """Someone seated is here and nothing is paused, so a person can act or a timer is running."""
    table = sitting.table
    here = [person for person in table.seated() if not person.away]
    if not here or table.paused_by:
        return
    assert table.acting_host() in here
    trial = Sitting()
    trial.table, trial.now = table, sitting.now
    on_turn = table.in_seat(table.turn)
    if table.phase == "lobby":
        trial.start()
    elif table.phase == "game_over":
        trial.apply(c.Asked(here[0].link.socket, c.PlayAgain(table.game_number)))
    elif on_turn in here:
        trial.apply(c.Asked(on_turn.link.socket, legal_request(sitting, on_turn)))
    else:
        for _ in range(len(table.people) + 2):
            if (trial.table.phase, trial.table.move) == (table.phase, table.move):
                trial.now = max(trial.now, trial.next_wake())
                trial.wake()
    assert (trial.table.phase, trial.table.move) != (table.phase, table.move)


def assert_hides_cards(sitting, dice):
    table = sitting.table
    if not table.game or table.game.round.out is not None or not table.people:
        return
    person = dice.choice(table.people)
    masked = table.draft()
    holdings = tuple(
        replace(
            holding,
            hand=holding.hand if seat == person.seat else ("AS",) * len(holding.hand),
            down=tuple(card and "AS" for card in holding.down),
        )
        for seat, holding in enumerate(table.game.round.holdings)
    )
    masked.game = replace(table.game, deal="", round=replace(table.game.round, holdings=holdings))
    assert view(masked, masked.with_peer(person.peer), sitting.now) == view(table, person, sitting.now)


def play_a_growing_game(sitting, dice):
    """Mostly moves and Deal them in, since a game seldom lasts long enough to grow if anything may happen."""
    table, roll = sitting.table, dice.random()
    host, on_turn = table.acting_host(), table.in_seat(table.turn)
    if roll < 0.1 or not (host and host.link):
        do_anything(sitting, dice)
    elif roll < 0.13:
        sitting.arrive(dice.choice([*PEOPLE, "Flo", "Gus", "Hal", "Ivy"]))
    elif table.phase == "lobby":
        size = max(2, len(table.seated()))
        sitting.apply(c.Asked(host.link.socket, c.Configure(options={"players": size, "rounds": 4})))
        sitting.start()
    elif not table.in_game or latecomers.candidates(table):
        sitting.apply(c.Asked(host.link.socket, hosts_request(table, dice)))
    elif table.paused_by:
        sitting.apply(c.Asked(host.link.socket, c.Pause(False)))
    elif on_turn and not on_turn.away:
        sitting.apply(c.Asked(on_turn.link.socket, legal_request(sitting, on_turn)))
    else:
        sitting.wait(9)


@pytest.mark.parametrize("seed", range(12))
def test_no_order_of_events_leaves_a_table_stuck_or_unsound(seed):
    assert checked_through(do_anything, seed).keys() >= {"kept out", "reconnect", "chat"}


@pytest.mark.parametrize("seed", range(3))
def test_nor_does_a_table_that_keeps_growing(seed):
    assert checked_through(play_a_growing_game, seed).keys() >= {"new seat", "latecomer's round"}


def checked_through(act, seed):
    """Returns how often each promise was put to the test."""
    dice, sitting, phases = Random(seed), Watched(seed=seed), Counter()
    for _ in range(STEPS):
        before, stored = sitting.table, encode(sitting.table)
        try:
            act(sitting, dice)
        except Refusal:
            assert sitting.table is before
        assert encode(before) == stored
        assert sitting.table.move >= before.move
        phases[sitting.table.phase] += 1
        if sitting.table is not before:
            assert sitting.table.version > before.version
            assert_sound(sitting.table)
            assert_not_stuck(sitting)
            assert_hides_cards(sitting, dice)
    results = [(f.game_id, f.number if isinstance(f, FinishedRound) else None) for f in sitting.finished]
    assert len(set(results)) == len(results)
    assert phases["playing"] > STEPS / 10
    return sitting.checked
