"""The lobby: choosing the options, starting a game, and returning after one."""

from typing import get_args

from game.engine import options as rules
from game.engine.errors import BadOptions
from game.robots import Level
from game.table import commands, guards
from game.table.answers import answers
from game.table.door import entry
from game.table.people import Person
from game.table.seating import latecomers, seats
from game.table.state import CoverAfter, Pace, Placing, Table
from game.table.step import Step

from . import appearances, rounds


@answers(commands.Configure)
def configure(step: Step, person: Person, request: commands.Configure) -> None:
    table = step.table
    guards.must_host(table, person)
    guards.must_be_in(table, "lobby")
    changes = dict(request.options or {})
    table.robot_level = changes.pop("robot_level", table.robot_level)
    table.robot_pace = changes.pop("robot_pace", table.robot_pace)
    rules.check_choice("robot_level", table.robot_level, get_args(Level))
    rules.check_choice("robot_pace", table.robot_pace, get_args(Pace))
    table.cover_after = changes.pop("cover_after", table.cover_after)
    rules.check_choice("cover_after", table.cover_after, (*get_args(get_args(CoverAfter)[0]), None))
    table.options = rules.configure(table.options, request.preset, changes)

    people = table.seated()
    if len(people) > table.options.players:
        raise BadOptions("too_few_seats", people=len(people))
    for other in people:
        if guards.seat_of(other) >= table.options.players:
            other.seat = seats.free_seats(table)[0]


@answers(commands.Start)
def start(step: Step, person: Person, request: commands.Start) -> None:
    table = step.table
    guards.must_host(table, person)
    guards.must_be_in(table, "lobby")
    for seat in seats.free_seats(table):
        seats.seat_robot(step, seat)
    table.last_game, table.departed = (), {}
    for other in table.people:
        other.may_be_back = False
    restart_away_timers(step)
    rounds.start_game(step)


@answers(commands.PlayAgain)
def play_again(step: Step, person: Person, request: commands.PlayAgain) -> None:
    guards.seat_of(person)
    guards.must_be_in(step.table, "game_over")
    guards.must_be_current(request.game, step.table.game_number)
    last_game, promised = _placings(step.table), latecomers.promised(step.table)
    back_to_lobby(step)
    step.table.last_game = last_game
    restart_away_timers(step)
    # A robot would play the whole of the next game in their name, and it would count for them.
    for absent in step.table.seated():
        if absent.is_long_gone:
            entry.go_out(step, absent)
    latecomers.seat_in_lobby(step, promised)


def _placings(table: Table) -> tuple[Placing, ...]:
    game = table.current_game
    winners = rounds.winners(game)
    by_total = sorted(enumerate(game.totals), key=lambda pair: pair[1]) if winners else []
    holders = ((appearances.holder(table, seat, len(game.sheet)), total) for seat, total in by_total)
    return tuple(Placing(holder, total, holder.seat in winners) for holder, total in holders if holder)


def back_to_lobby(step: Step) -> None:
    table = step.table
    table.phase, table.game, table.robots, table.benched = "lobby", None, {}, {}
    rounds.stop_play(table)


def restart_away_timers(step: Step) -> None:
    for person in step.table.seated():
        if person.link is None:
            person.is_long_gone |= step.now >= person.away_since + seats.KEPT_SECONDS
            person.away_since = step.now
