"""The table's one entry point."""

from random import Random
from typing import assert_never

from . import commands as c
from . import deadlines, door, guards, hosting, idling, lobby, moving, past, rounds, visits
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
    if step.table.people != table.people or step.table.robots != table.robots:
        past.credit_changes(table, step.table)
    step.table.version += 1
    if step.events:
        step.table.recent = (*step.table.recent, (step.table.version, tuple(step.events)))[
            -VERSIONS_OF_EVENTS:
        ]
    return step


def _carry_out(step: Step, command: c.Command) -> None:
    table = step.table
    match command:
        case c.Asked():
            _answer(step, command)
        case c.RobotMove():
            rounds.robot_moves(step, command)
        case c.Arrive():
            _arrive(step, command)
        case c.HeardOfClosing():
            visits.heard_of_closing(table, command.arrival)
        case c.MakeMoveLink():
            moving.make_link(step, command)
        case c.Drop():
            if person := table.on_socket(command.socket):
                visits.drop(step, person, command.since, cut_off=command.cut_off)
        case c.DropProcesses():
            for person in table.people:
                if person.link and person.link.process in command.since:
                    visits.drop(step, person, command.since[person.link.process], cut_off=True)
        case c.Invite():
            door.invite(step, command)
        case c.Uninvite():
            door.uninvite(table, command)
        case c.Evict():
            hosting.evict(step, command)
        case c.ForgetDevices():
            hosting.forget_devices(step, command)
        case c.Close():
            lobby.back_to_lobby(step)
            door.close(step)
        case c.Tick():
            pass
        case _:
            assert_never(command)


def _arrive(step: Step, arrival: c.Arrive) -> None:
    if arrival.token:
        visits.come_by_link(step, arrival)
    elif person := visits.recognise(step.table, arrival):
        visits.come_back(step, person, arrival)
    else:
        # Nothing has been settling a table that no process was holding.
        deadlines.settle(step)
        visits.come_in(step, arrival)


def _answer(step: Step, asked: c.Asked) -> None:
    request = asked.request
    knocker_may = isinstance(request, c.Leave | c.Claim) and step.table.on_socket(asked.socket)
    person = knocker_may or guards.admitted(step.table, asked.socket)
    match request:
        case c.PlayCards() | c.TurnOver() | c.TakePile():
            rounds.person_moves(step, person, request.move, request.action)
            moving.note_move(step.table, person)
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
            door.go_out(step, person, "left")
        case c.Sit():
            visits.sit(step, person)
        case c.Lock():
            hosting.lock(step, person, request)
        case c.Admit():
            hosting.admit(step, person, request)
        case c.Remove():
            hosting.remove(step, person, request)
        case c.MakeHost():
            hosting.make_host(step, person, request)
        case c.GiveSeat():
            moving.give_seat(step, person, request)
        case c.Claim():
            moving.claim(step, person, request)
        case c.RefuseClaim():
            moving.refuse_claim(step, person, request)
        case _:
            assert_never(request)
