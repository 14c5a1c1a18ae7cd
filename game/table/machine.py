"""The table's one entry point."""

from random import Random
from typing import assert_never

from . import commands as c
from . import deadlines, door, guards, idling, lobby, rounds
from .state import Table
from .step import Step

VERSIONS_OF_EVENTS = 4


def advance(table: Table, command: c.Command, now: float, chance: Random) -> Step:
    """Applies a command, or raises a Refusal. `table` itself is never changed, and is returned as it
    is when the command made no difference."""
    step = Step(table.draft(), now, chance)
    _carry_out(step, command)
    deadlines.settle(step)
    if step.table == table:
        step.table = table
        return step
    step.table.version += 1
    if step.events:
        step.table.recent = (*table.recent, (step.table.version, tuple(step.events)))[-VERSIONS_OF_EVENTS:]
    return step


def _carry_out(step: Step, command: c.Command) -> None:
    table = step.table
    match command:
        case c.Asked():
            _answer(step, command)
        case c.RobotMove():
            rounds.robot_moves(step, command)
        case c.Arrive():
            if person := door.recognise(table, command):
                door.come_back(step, person, command)
            else:
                # Nothing has been settling a table that no process was holding.
                deadlines.settle(step)
                door.come_in(step, command)
        case c.Drop():
            if person := table.on_socket(command.socket):
                door.drop(step, person, command.since)
        case c.DropProcesses():
            for person in table.people:
                if person.link and person.link.process in command.since:
                    door.drop(step, person, command.since[person.link.process])
        case c.Invite():
            door.invite(step, command)
        case c.Evict():
            door.evict(step, command)
        case c.Close():
            lobby.close(step)
        case c.Tick():
            pass
        case _:
            assert_never(command)


def _answer(step: Step, asked: c.Asked) -> None:
    request = asked.request
    knocker_may = isinstance(request, c.Leave) and step.table.on_socket(asked.socket)
    person = knocker_may or guards.admitted(step.table, asked.socket)
    match request:
        case c.PlayCards() | c.TurnOver() | c.TakePile():
            rounds.person_moves(step, person, request.move, request.action)
        case c.Ready():
            rounds.ready(step, person, request)
        case c.EndGame():
            rounds.end_game(step, person, request)
        case c.Configure():
            lobby.configure(step, person, request)
        case c.Start():
            lobby.start(step, person)
        case c.PlayAgain():
            lobby.play_again(step, person, request)
        case c.Pause():
            idling.pause(step, person, request)
        case c.Nudge():
            idling.nudge(step, person)
        case c.Lend():
            idling.lend(step, person, request)
        case c.Back():
            idling.back(step, person)
        case c.Leave():
            door.leave(step, person)
        case c.Sit():
            door.sit(step, person)
        case c.Lock():
            door.lock(step, person, request)
        case c.Admit():
            door.admit(step, person, request)
        case c.Remove():
            door.remove(step, person, request)
        case c.MakeHost():
            door.make_host(step, person, request)
        case c.GiveSeat():
            door.give_seat(step, person, request)
        case _:
            assert_never(request)
