"""Keeping a table, making members, and choosing a kept table's host.

`entry.obstacle` decides who may come in.
"""

from msgspec.structs import replace

from game.table import commands, guards
from game.table.answers import answers
from game.table.errors import NotAllowed
from game.table.names import member_name
from game.table.people import Person, Role
from game.table.seating import players
from game.table.state import Table
from game.table.step import Step

from . import entry


def may_keep(table: Table, person: Person) -> bool:
    """Only the signed-in host may keep a table: not an acting host, nor a browser that borrowed the seat."""
    return table.kept is None and table.host == person.peer and person.is_signed_in


def may_keep_with_account(table: Table, person: Person) -> bool:
    return table.kept is None and table.host == person.peer and not person.is_signed_in


@answers(commands.Keep)
def keep(step: Step, person: Person, request: commands.Keep) -> None:
    table = step.table
    guards.must_host(table, person)
    if table.kept is not None:
        raise NotAllowed("kept_already")
    if not may_keep(table, person):
        raise NotAllowed("keeper_not_signed_in" if table.host == person.peer else "keeper_stands_in")
    if table.regulars and person.player not in table.regulars and step.now < table.regulars_until:
        raise NotAllowed("code_in_use")
    entry.require_leavers_to_knock(table)
    # Being kept shuts the door by itself, and takes the place of the lock.
    entry.unlock(table)
    table.kept, table.regulars, step.kept_by = request.name, (), person
    step.kept_in = request.zone
    for seated in sorted(table.seated(), key=lambda each: not each.profile.has_account):
        taken = [member.profile.name for member in step.new_members]
        _enrol(step, seated, "organiser" if seated is person else "member", member_name(seated.name, taken))


@answers(commands.MakeMember)
def make_member(step: Step, person: Person, request: commands.MakeMember) -> None:
    guards.must_organise(person)
    newcomer = guards.other_person(step.table, person, request.peer)
    if newcomer.is_tv:
        raise NotAllowed("tv_is_no_member")
    if newcomer.knocking:
        entry.must_have_room(entry.answer_knock(step, newcomer))
    if not newcomer.is_member:
        step.kept_by = person
        _enrol(step, newcomer, "member", member_name(newcomer.profile.name))


def _enrol(step: Step, person: Person, role: Role, name: str) -> None:
    players.describe(step, replace(person.profile, role=role, name=name, name_is_an_accounts=False))
    person.namesake = None
    step.new_members.append(person)


def rename(step: Step, command: commands.RenameKept) -> None:
    table = step.table
    table.kept = command.name
    if command.name is None:
        entry.rejoin_tvs(step, lambda tv: tv.profile.role != "visitor")
        for person in table.people:
            person.profile, person.namesake = replace(person.profile, role="visitor"), None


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
