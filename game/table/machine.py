"""The table's one entry point."""

from random import Random

from . import clock_steps, deadlines, guards
from . import commands as c
from .answers import ANSWERS, OPEN_TO_KNOCKERS
from .door import entry, hosting, invites, kept_table, visits  # noqa: F401  (importing registers their answers)
from .play import lobby, rounds
from .seating import absences, idling, players, watching  # noqa: F401
from .state import Table
from .step import Step

VERSIONS_OF_EVENTS = 4


def advance(table: Table, command: c.Command, now: float, chance: Random) -> Step:
    """Applies a command, or raises a Refusal.

    `table` is never changed. If the command made no difference, the step holds that same object. A
    PlayerChanged command always makes a new version, so that a join that has already read the player's passes
    must start again.
    """
    step = Step(table.draft(), now, chance)
    clock_steps.pull_back(step.table, now)
    _carry_out(step, command)
    deadlines.settle(step)
    if step.table == table and not isinstance(command, c.PlayerChanged):
        step.table = table
        return step
    if step.table.people != table.people:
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
        case c.Drop():
            if person := table.on_socket(command.socket):
                players.drop(step, person, command.since, cut_off=command.cut_off)
        case c.DropProcesses():
            for person in table.people:
                if person.link and person.link.process in command.since:
                    players.drop(step, person, command.since[person.link.process], cut_off=True)
        case c.Invite():
            invites.invite(step, command)
        case c.Uninvite():
            invites.uninvite(table, command)
        case c.Close():
            lobby.back_to_lobby(step)
            entry.close(step)
        case c.RenameKept():
            kept_table.rename(step, command)
        case c.Tick():
            pass
        case _:
            players.follow(step, command)


def _arrive(step: Step, arrival: c.Arrive) -> None:
    if leaver := step.table.with_player(arrival.gives_up):
        entry.go_out(step, leaver, "left")
    # Deadlines may have passed while nobody was connected, so they are applied first.
    if not visits.is_back_in_time(step, arrival):
        deadlines.settle(step)
    if person := visits.recognise(step.table, arrival):
        visits.come_back(step, person, arrival)
    else:
        visits.come_in(step, arrival)


def _answer(step: Step, asked: c.Asked) -> None:
    kind = type(asked.request)
    knocker = kind in OPEN_TO_KNOCKERS and step.table.on_socket(asked.socket)
    ANSWERS[kind](step, knocker or guards.admitted(step.table, asked.socket), asked.request)
