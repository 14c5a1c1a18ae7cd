"""Locking, admitting, removing and handing over hosting, and what a ban or a deleted account does."""

from msgspec.structs import replace

from . import commands, door, guards, past, visits
from .answers import answers
from .errors import NotAllowed
from .people import Gone, Person
from .step import Step


@answers(commands.Lock)
def lock(step: Step, person: Person, request: commands.Lock) -> None:
    guards.must_host(step.table, person)
    if step.table.kept is not None:
        raise NotAllowed("kept_is_locked")
    door.set_lock(step.table, request.on)


@answers(commands.Admit)
def admit(step: Step, person: Person, request: commands.Admit) -> None:
    guards.must_host(step.table, person)
    guest = guards.other_person(step.table, person, request.peer)
    if guest.knocking:
        door.must_have_room(door.answer_knock(step, guest))


@answers(commands.Remove)
def remove(step: Step, person: Person, request: commands.Remove) -> None:
    table = step.table
    guards.must_host(table, person)
    unwanted = guards.other_person(table, person, request.peer)
    if unwanted.member and not person.organises:
        raise NotAllowed("not_organiser")
    if unwanted.peer == table.host:
        guards.must_not_usurp(step, person)
    door.go_out(step, unwanted, "removed")
    door.bar(table, unwanted)
    # Their TVs go too, but a TV can be removed without its player.
    for other in table.people:
        if other.is_tv and not other.knocking and door.obstacle(table, other.brings) == "removed":
            door.go_out(step, other, "removed")


@answers(commands.MakeHost)
def make_host(step: Step, person: Person, request: commands.MakeHost) -> None:
    guards.must_host(step.table, person)
    heir = guards.other_person(step.table, person, request.peer)
    if heir.seat is None:
        raise NotAllowed("new_host_not_seated")
    if step.table.kept is not None and not heir.organises:
        raise NotAllowed("organiser_hosts")
    guards.must_not_usurp(step, person)
    step.table.host = heir.peer


def evict(step: Step, command: commands.Evict) -> None:
    table = step.table
    for person in table.people:
        if person.user_id == command.user_id:
            past.credit(table, person.seat)
            door.go_out(step, person, command.why)
    theirs = [gone.person for gone in table.door.gone if gone.person.user_id == command.user_id]

    def revise(gone: Gone) -> Gone:
        if gone.person.user_id != command.user_id:
            return gone
        nameless = replace(gone.person, name="", asked_name="", avatar="")
        return Gone(nameless if command.why == "deleted" else gone.person, command.why)

    door.revise_gone(table, revise)
    if command.why == "deleted":
        past.erase(table, command.user_id, theirs)


def forget_devices(step: Step, command: commands.ForgetDevices) -> None:
    """From now on, the account's browsers stand for it only while it is signed in on them."""

    def signed_in_only(person: Person) -> Person:
        devices = tuple(replace(device, user_id=command.user_id) for device in person.devices)
        return (
            replace(person, devices=devices, move_links=()) if person.user_id == command.user_id else person
        )

    table = step.table
    for person in table.people:
        if (
            person.link
            and person.user_id == command.user_id
            and person.devices[-1].user_id != command.user_id
        ):
            visits.drop(step, person, step.now)
    table.people = [signed_in_only(person) for person in table.people]
    door.revise_gone(table, lambda gone: replace(gone, person=signed_in_only(gone.person)))
