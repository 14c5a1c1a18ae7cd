"""The table's one entry point."""

from random import Random
from typing import assert_never

from . import (
    absences,
    clock_steps,
    deadlines,
    door,
    guards,
    hosting,
    idling,  # noqa: F401  (importing it registers its answers)
    keeping,
    lobby,
    moving,
    past,
    rounds,
    visits,
)
from . import commands as c
from .answers import ANSWERS, OPEN_TO_KNOCKERS
from .state import Table
from .step import Step

VERSIONS_OF_EVENTS = 4


def advance(table: Table, command: c.Command, now: float, chance: Random) -> Step:
    """Applies a command, or raises a Refusal. `table` itself is never changed, and is returned as it
    is when the command made no difference."""
    step = Step(table.draft(), now, chance)
    clock_steps.pull_back(step.table, now)
    _carry_out(step, command)
    deadlines.settle(step)
    if step.table == table:
        step.table = table
        return step
    if step.table.people != table.people or step.table.robots != table.robots:
        past.credit_changes(table, step.table)
        absences.note_changes(table, step.table)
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
        case c.ReviseMember() | c.SendMemberOut() | c.MergeMembers() | c.RenameKept():
            keeping.revise(step, command)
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
    kind = type(asked.request)
    knocker = kind in OPEN_TO_KNOCKERS and step.table.on_socket(asked.socket)
    ANSWERS[kind](step, knocker or guards.admitted(step.table, asked.socket), asked.request)
