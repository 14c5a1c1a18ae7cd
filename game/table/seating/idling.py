"""When play is not moving: Pause, the nudge, lending a seat and taking a break."""

from game.table import commands, guards
from game.table.answers import answers
from game.table.errors import NotAllowed
from game.table.people import Person
from game.table.state import Nudged, Table
from game.table.step import Step

from . import seats

NUDGE_AFTER_SECONDS = 30
NUDGE_EVERY_SECONDS = 5
LEND_AFTER_SECONDS = 60
ANYONE_LENDS_AFTER_SECONDS = 180


@answers(commands.Pause)
def pause(step: Step, person: Person, request: commands.Pause) -> None:
    table = step.table
    guards.seat_of(person)
    guards.must_be_in_game(table)
    table.paused_by = (table.paused_by or person.player) if request.on else None


@answers(commands.Nudge)
def nudge(step: Step, person: Person, request: commands.Nudge) -> None:
    idler = _must_have_waited(step, person, NUDGE_AFTER_SECONDS)
    if step.now - step.table.nudged_at < NUDGE_EVERY_SECONDS:
        raise NotAllowed("just_nudged", name=idler.name)
    step.table.nudged_at = step.now
    step.events.append(Nudged(guards.seat_of(idler), person.name))


@answers(commands.Lend)
def lend(step: Step, person: Person, request: commands.Lend) -> None:
    table = step.table
    if request.seat == person.seat:
        guards.must_be_in_game(table)
        person.robot_plays = "for_a_break"
        return
    idler = _must_have_waited(step, person, _lend_after(person, awaited(table), table.acting_host()))
    if idler.seat != request.seat:
        raise NotAllowed("seat_not_on_turn")
    idler.robot_plays = "on_loan"


@answers(commands.Back)
def back(step: Step, person: Person, request: commands.Back) -> None:
    if person.lent:
        person.robot_plays = "no"
        seats.restart_turn(step, person.seat)


def waits(asker: Person, idler: Person, host: Person | None, idle: float) -> tuple[float, float]:
    """Seconds until someone seated may nudge the person on turn, and until they may lend that seat."""
    nudge_in, lend_in = NUDGE_AFTER_SECONDS - idle, _lend_after(asker, idler, host) - idle
    return round(10 * max(0.0, nudge_in)) / 10, round(10 * max(0.0, lend_in)) / 10


def _lend_after(asker: Person, idler: Person | None, host: Person | None) -> int:
    # A host who has wandered off must not hold the table for good.
    return LEND_AFTER_SECONDS if host is asker or host is idler else ANYONE_LENDS_AFTER_SECONDS


def awaited(table: Table) -> Person | None:
    """The person whose move the table is waiting for."""
    person = None if table.running_since is None else table.in_seat(table.turn)
    return person if person and person.robot_plays == "no" else None


def _must_have_waited(step: Step, asker: Person, seconds: int) -> Person:
    table = step.table
    guards.seat_of(asker)
    guards.must_be_running(table)
    idler = awaited(table)
    if idler is None or idler is asker or table.running_since is None:
        raise NotAllowed("nobody_idle")
    if step.now - table.running_since < seconds:
        raise NotAllowed("too_soon", name=idler.name, seconds=seconds)
    return idler
