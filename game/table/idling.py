"""When people are there but play is not moving: Pause, the nudge, and lending a seat."""

from . import commands, guards, seats
from .errors import NotAllowed
from .state import Nudged, Person
from .step import Step

NUDGE_AFTER_SECONDS = 30
NUDGE_EVERY_SECONDS = 5
LEND_AFTER_SECONDS = 60
ANYONE_LENDS_AFTER_SECONDS = 180


def pause(step: Step, person: Person, request: commands.Pause) -> None:
    table = step.table
    guards.seat_of(person)
    guards.must_be_in_game(table)
    table.paused_by = (table.paused_by or person.name) if request.on else None


def nudge(step: Step, person: Person) -> None:
    idler = _idler(step, person, NUDGE_AFTER_SECONDS)
    if step.now - step.table.nudged_at < NUDGE_EVERY_SECONDS:
        raise NotAllowed(f"{idler.name} has just been nudged.")
    step.table.nudged_at = step.now
    step.events.append(Nudged(guards.seat_of(idler), person.name))


def lend(step: Step, person: Person, request: commands.Lend) -> None:
    table = step.table
    idler = _idler(step, person, LEND_AFTER_SECONDS)
    # A host who has wandered off must not hold the table for good.
    if table.acting_host() not in (person, idler):
        _idler(step, person, ANYONE_LENDS_AFTER_SECONDS)
    if idler.seat != request.seat:
        raise NotAllowed("Only the seat on turn can be lent.")
    idler.lent = True


def back(step: Step, person: Person) -> None:
    if person.lent:
        person.lent = False
        seats.restart_turn(step, person.seat)


def _idler(step: Step, asker: Person, seconds: int) -> Person:
    table = step.table
    guards.seat_of(asker)
    guards.must_be_running(table)
    idler = table.in_seat(table.turn)
    if idler is None or idler is asker or idler.away or table.running_since is None:
        raise NotAllowed("Nobody else is keeping the table waiting.")
    if step.now - table.running_since < seconds:
        raise NotAllowed(f"Give {idler.name} {seconds} seconds first.")
    return idler
