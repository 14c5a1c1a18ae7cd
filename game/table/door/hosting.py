"""Locking, admitting, removing and handing over hosting."""

from game.table import commands, guards
from game.table.answers import answers
from game.table.errors import NotAllowed
from game.table.people import Person, Removal
from game.table.step import Step

from . import entry, regulars


@answers(commands.Lock)
def lock(step: Step, person: Person, request: commands.Lock) -> None:
    guards.must_host(step.table, person)
    if step.table.kept is not None:
        raise NotAllowed("kept_is_locked")
    if request.on:
        entry.lock(step.table, by=person.player)
    else:
        entry.unlock(step.table)


@answers(commands.Admit)
def admit(step: Step, person: Person, request: commands.Admit) -> None:
    guards.must_host(step.table, person)
    guest = guards.other_person(step.table, person, request.peer)
    if guest.knocking:
        entry.must_have_room(entry.answer_knock(step, guest))


@answers(commands.Remove)
def remove(step: Step, person: Person, request: commands.Remove) -> None:
    table = step.table
    guards.must_host(table, person)
    unwanted = guards.other_person(table, person, request.peer)
    if unwanted.is_member and not person.organises:
        raise NotAllowed("not_organiser")
    if unwanted.peer == table.host:
        guards.must_wait_for_absent_host(step, person)
    regulars.must_have_a_say(table, person, over=unwanted)
    entry.go_out(step, unwanted, "removed")
    if unwanted.is_tv:
        entry.add_removal(step, Removal(None, unwanted.devices, is_tv=True))
    else:
        table.regulars = tuple(each for each in table.regulars if each != unwanted.player)
        shared = {other.device for other in table.seated()}
        entry.add_removal(
            step, Removal(unwanted.player, tuple(own for own in unwanted.devices if own not in shared))
        )


@answers(commands.MakeHost)
def make_host(step: Step, person: Person, request: commands.MakeHost) -> None:
    guards.must_host(step.table, person)
    heir = guards.other_person(step.table, person, request.peer)
    if heir.seat is None:
        raise NotAllowed("new_host_not_seated")
    if step.table.kept is not None and not heir.organises:
        raise NotAllowed("organiser_hosts")
    guards.must_wait_for_absent_host(step, person)
    step.table.host = heir.peer
