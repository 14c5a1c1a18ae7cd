"""Who may come in and what they may read: the lock, removals, invites, and those who were inside."""

from collections.abc import Callable, Iterator, Set
from copy import copy
from typing import Any, Literal

from msgspec.structs import replace

from . import commands, seats
from .errors import NotAllowed
from .people import Farewell, Gone, Invitee, Person, account_key, is_member_key
from .state import Table
from .step import Step

MOST_WATCHERS = 20
MOST_KNOCKS = 10
PEOPLE_REMEMBERED = 40
KEYS_REMEMBERED = 200
INVITE_SECONDS = 10 * 60
LAPSES_AFTER_SECONDS = 12 * 3600

Obstacle = Literal["locked", "removed"]


def obstacle(table: Table, keys: Set[str]) -> Obstacle | None:
    """Why a visitor who brings these keys has to knock, if they have to."""
    if not keys.isdisjoint(table.door.barred):
        return "removed"
    is_shut = table.door.locked or table.kept is not None
    return "locked" if is_shut and not is_expected(table, keys) else None


def is_expected(table: Table, keys: Set[str]) -> bool:
    """Whether they are inside already, were inside, are invited, or are members."""
    if any(map(is_member_key, keys)):
        return True
    returning = (gone.person for gone in table.door.gone if gone.may_return)
    return any(invitee.key in keys for invitee in table.door.invited) or any(
        not keys.isdisjoint(person.keys) for person in (*inside(table), *returning)
    )


def inside(table: Table) -> Iterator[Person]:
    """Everyone who is sent the table, its chat and its call."""
    return (person for person in table.people if not person.knocking)


def is_in_use(table: Table) -> bool:
    return any(not person.is_tv for person in inside(table))


def may_read(table: Table, person: Person, written_at: int) -> bool:
    """Whether they are shown a chat line that was written at that version of the table."""
    return not person.knocking and max(person.reads_from, table.door.chat_from) <= written_at <= table.version


def enter(step: Step, person: Person, *, to_sit: bool) -> None:
    """Lets in someone who has just arrived, or leaves them knocking."""
    table, keys = step.table, person.brings
    if obstacle(table, keys):
        if sum(other.knocking for other in table.people) > MOST_KNOCKS:
            raise NotAllowed("too_many_knocking")
        return
    # A second tab or a TV must not show them the chat from before their knock.
    known = (*table.people, *(gone.person for gone in table.door.gone))
    person.reads_from = max(other.reads_from for other in known if not keys.isdisjoint(other.every_key))
    must_have_room(_find_room(step, person, to_sit=to_sit))


def answer_knock(step: Step, person: Person, *, to_sit: bool = True) -> bool:
    """Lets a knocker in, if there is room. It lifts their removal."""
    if not _find_room(step, person, to_sit=to_sit):
        return False
    wave_in(step.table, person)
    return True


def wave_in(table: Table, knocker: Person) -> None:
    knocker.reads_from = table.version + 1
    lift_removal(table, knocker.keys | knocker.brings)


def lift_removal(table: Table, keys: Set[str]) -> None:
    _change(table, barred=tuple(key for key in table.door.barred if key not in keys))


def must_have_room(found: bool) -> None:
    if not found:
        raise NotAllowed("table_full", watchers=MOST_WATCHERS)


def _find_room(step: Step, person: Person, *, to_sit: bool) -> bool:
    table = step.table
    if not (to_sit and not person.is_tv and seats.sit_down(step, person)):
        if sum(other.seat is None for other in inside(table)) >= MOST_WATCHERS:
            return False
        # A lobby with a free seat would seat anyone in line at once, so they watch instead.
        would_sit = table.phase == "lobby" and seats.free_seats(table)
        person.standing = "watching" if person.is_tv or would_sit else "in_line"
    if not person.is_tv:
        _end_invites(table, lambda invitee: invitee.key in person.keys)
    return True


def go_out(step: Step, person: Person, farewell: Farewell | None = None, at: float | None = None) -> None:
    """Takes someone off the table. `at` is for a seat that lapsed while nobody was looking."""
    table, door = step.table, step.table.door
    was = copy(person)
    was.link, was.move_links = None, ()
    seats.stand_up(step, person)
    table.people = [other for other in table.people if other is not person]
    if not (was.knocking or was.is_tv):
        _change(table, left_at=max(door.left_at, at or step.now))
    if farewell or not was.knocking:
        may_return = not was.knocking and farewell not in ("removed", "banned", "deleted")
        gone = [*door.gone, Gone(was, farewell, may_return, untold=farewell == "closed" and not person.link)]
        if len(gone) > PEOPLE_REMEMBERED:
            # So that strangers who are turned away cannot crowd out the family.
            gone.remove(min(gone[:-1], key=lambda earlier: earlier.may_return))
        _change(table, gone=tuple(gone))


def revise_gone(table: Table, revise: Callable[[Gone], Gone | None]) -> None:
    """None forgets them."""
    _change(table, gone=tuple(filter(None, map(revise, table.door.gone))))


def set_lock(table: Table, on: bool) -> None:
    if on and not table.door.locked:
        forget_passers_by(table)
    _change(table, locked=on)


def forget_passers_by(table: Table) -> None:
    """Those who left while the table was unlocked must now knock like anyone else."""
    revise_gone(table, lambda gone: replace(gone, may_return=False))


def bar_key(table: Table, key: str) -> None:
    _change(table, barred=(*table.door.barred, key)[-KEYS_REMEMBERED:])


def bar(table: Table, person: Person) -> None:
    """Call once they are off the table. A browser that they share with a player is not barred."""
    keys = person.every_key.difference(*(other.every_key for other in table.seated()))
    lift_removal(table, keys)
    _change(table, barred=(*table.door.barred, *sorted(keys))[-KEYS_REMEMBERED:])
    _end_invites(table, lambda invitee: invitee.key in keys)


def invite(step: Step, command: commands.Invite) -> None:
    table = step.table
    if not any(person.user_id == command.by_user_id for person in table.seated()):
        raise NotAllowed("inviter_not_seated")
    fresh = Invitee(account_key(command.user_id), command.by_user_id, step.now + INVITE_SECONDS)
    _end_invites(table, lambda invitee: (invitee.key, invitee.by_user_id) == (fresh.key, fresh.by_user_id))
    _change(table, invited=(*table.door.invited, fresh)[-KEYS_REMEMBERED:])


def uninvite(table: Table, command: commands.Uninvite) -> None:
    key = account_key(command.user_id)
    _end_invites(
        table, lambda invitee: invitee.key == key and invitee.by_user_id in (command.by_user_id, None)
    )


def _end_invites(table: Table, is_over: Callable[[Invitee], bool]) -> None:
    _change(table, invited=tuple(invitee for invitee in table.door.invited if not is_over(invitee)))


def close(step: Step) -> None:
    table = step.table
    revise_gone(table, lambda gone: gone if gone.farewell else replace(gone, farewell="closed"))
    for person in table.people:
        go_out(step, person, "closed")
    _change(table, closed=True)


def reopen(table: Table) -> None:
    _change(table, closed=False)


def settle(step: Step) -> None:
    """Ends what has run out, and lets in those who no longer need the host's word."""
    table = step.table
    if table.door.invited:
        inviters = {None, *(person.user_id for person in table.seated())}
        _end_invites(table, lambda invitee: invitee.until <= step.now or invitee.by_user_id not in inviters)
    _note_sitting(table)
    if not table.door.in_use and step.now >= table.door.left_at + LAPSES_AFTER_SECONDS:
        _change(table, locked=False, barred=())
        revise_gone(table, lambda gone: gone if gone.farewell == "closed" else None)
    for person in table.people:
        if person.knocking and not obstacle(table, person.brings):
            answer_knock(step, person)
            _note_sitting(table)


def pull_back(table: Table, now: float) -> None:
    """See `clock_steps`."""
    invited = tuple(replace(each, until=min(each.until, now + INVITE_SECONDS)) for each in table.door.invited)
    _change(table, invited=invited, left_at=min(table.door.left_at, now))


def lapses_at(table: Table) -> float | None:
    door = table.door
    return door.left_at + LAPSES_AFTER_SECONDS if not door.in_use and (door.locked or door.barred) else None


def _note_sitting(table: Table) -> None:
    if is_in_use(table) != table.door.in_use:
        _change(table, in_use=not table.door.in_use, chat_from=table.version + 1)
        table.last_game, table.sitting_games = (), ()


def _change(table: Table, **fields: Any) -> None:
    table.door = replace(table.door, **fields)
