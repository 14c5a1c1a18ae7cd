"""A kept table's side of things: keeping it, who is a member, and who hosts."""

from msgspec.structs import replace

from . import commands, door, guards, past, seats
from .answers import answers
from .errors import NotAllowed
from .people import MEMBER_PREFIX, Device, Gone, Person
from .state import Table
from .step import Step


def may_keep(table: Table, person: Person) -> bool:
    """A stand-in may not, nor a device that only came by the host's move link."""
    is_signed_in = person.user_id is not None and person.devices[-1].user_id == person.user_id
    return table.kept is None and table.host == person.peer and is_signed_in


@answers(commands.Keep)
def keep(step: Step, person: Person, request: commands.Keep) -> None:
    table = step.table
    guards.must_host(table, person)
    if table.kept is not None:
        raise NotAllowed("kept_already")
    if not may_keep(table, person):
        raise NotAllowed("keeper_not_signed_in" if table.host == person.peer else "keeper_stands_in")
    if step.now < table.regulars_until and person.every_key.isdisjoint(table.regulars):
        raise NotAllowed("code_in_use")
    door.forget_passers_by(table)
    door.set_lock(table, False)
    table.kept, table.regulars, person.organises, step.kept_by = request.name, (), True, person
    for seated in table.seated():
        _enrol(step, seated)


@answers(commands.MakeMember)
def make_member(step: Step, person: Person, request: commands.MakeMember) -> None:
    if not person.organises:
        raise NotAllowed("not_organiser")
    newcomer = guards.other_person(step.table, person, request.peer)
    if newcomer.is_tv:
        raise NotAllowed("tv_is_no_member")
    if newcomer.knocking:
        door.must_have_room(door.answer_knock(step, newcomer))
    if newcomer.member is None:
        step.kept_by = person
        _enrol(step, newcomer)


def _enrol(step: Step, person: Person) -> None:
    person.member = f"{MEMBER_PREFIX}{step.chance.getrandbits(64):016x}"
    person.devices = (Device(person.member, person.user_id), *person.devices)
    step.new_members.append(person)


def settle(step: Step) -> None:
    table = step.table
    if table.kept is None:
        return
    step.for_the_record += table.sitting_games
    table.sitting_games = ()

    def claim_to_host(person: Person) -> tuple[int, bool, float]:
        return person.precedence, person.organises and person.peer != table.host, person.seated_at

    if host := min(table.seated(), key=claim_to_host, default=None):
        table.host = host.peer


def revise(step: Step, change: commands.MembersChanged) -> None:
    """Follows what was done on the table's own pages."""
    table = step.table
    if isinstance(change, commands.RenameKept):
        table.kept = change.name
        if change.name is None:
            _give_seats_to_browsers(table, change.browsers)
            _rekey(table, None, None)
    elif isinstance(change, commands.MergeMembers):
        _rekey(table, change.member, change.into)
    elif isinstance(change, commands.SendMemberOut):
        _send_out(step, change)
    else:
        for person in table.people:
            if person.member == change.member:
                person.organises = change.organises and person.devices[-1].user_id is not None
                if person.user_id is None:
                    person.asked_name = change.name
                    seats.give_name(step, person)


def _give_seats_to_browsers(table: Table, members_by_browser: dict[str, str]) -> None:
    for person in table.people:
        theirs = [key for key, member in members_by_browser.items() if member == person.member]
        if person.user_id is None:
            added = [Device(key, None) for key in theirs if key not in person.keys]
            person.devices = (*added, *person.devices)


def _rekey(table: Table, old: str | None, new: str | None) -> None:
    """None for `old` is every member."""
    for person in table.people:
        if person.member and old in (None, person.member):
            person.member, person.organises = new, person.organises and new is not None


def _send_out(step: Step, change: commands.SendMemberOut) -> None:
    table, why = step.table, change.why
    if why == "switched" and table.phase != "lobby":
        return
    for person in table.people:
        is_theirs = person.member == change.member or person.devices[-1].browser == change.member
        # Signing in is not the link's doing.
        if is_theirs and not (why == "new_link" and person.devices[-1].user_id is not None):
            past.credit(table, person.seat)
            door.go_out(step, person, "removed" if why == "gone" else "left")
    if why == "switched":
        return

    def is_theirs_gone(gone: Gone) -> bool:
        return gone.person.member == change.member or change.member in gone.person.every_key

    theirs = [gone.person for gone in table.door.gone if is_theirs_gone(gone)]

    def shut_out(gone: Gone) -> Gone:
        if not is_theirs_gone(gone):
            return gone
        person = replace(gone.person, member=None, organises=False)
        if why == "erased":
            person = replace(person, name="", asked_name="", avatar="")
        return Gone(person, gone.farewell or "left")

    door.revise_gone(table, shut_out)
    if why != "new_link":
        # A join that was already on its way would still bring the key.
        door.bar_key(table, change.member)
    if why == "erased":
        past.erase(table, None, theirs)
