"""Decides who may come in and which chat they may read, from the lock, removals and invites."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace

from game.table.errors import NotAllowed
from game.table.people import DeviceId, Farewell, Gone, Person, PlayerId, Removal
from game.table.play import appearances
from game.table.seating import seats
from game.table.state import Table
from game.table.step import Step

from . import invites

MOST_WATCHERS = 20
MOST_KNOCKS = 10
MOST_KNOCKS_FROM_AN_ADDRESS = 4
PEOPLE_REMEMBERED = 40
REMOVALS_REMEMBERED = 200
LAPSES_AFTER_SECONDS = 12 * 3600

Obstacle = Literal["locked", "removed"]


def obstacle(table: Table, person: Person) -> Obstacle | None:
    """Why a newcomer has to knock, or None if they may walk in.

    A kept table counts as locked to visitors, though its `door.locked` is false. So does an empty table to a
    guest on a family-only site.
    """
    if any(_removal_applies(table, removal, person) for removal in table.door.removals):
        return "removed"
    if not (person.may_open or person.is_tv or is_in_use(table)):
        return "locked"
    if person.profile.role != "visitor" or not (table.door.locked or table.kept is not None):
        return None
    if _is_blocked(table, person):
        return "locked"
    is_own_code = person.player in table.regulars and table.door.locked_by not in table.regulars
    return None if is_own_code or is_expected(table, person) else "locked"


def _removal_applies(table: Table, removal: Removal, person: Person) -> bool:
    is_their_device = person.device in removal.devices
    if removal.is_tv:
        return person.is_tv and is_their_device
    # Others may share a tablet with whoever was removed.
    belongs = person.profile.role != "visitor" or _is_inside(table, person.player)
    return person.player == removal.player or (is_their_device and not belongs)


def _is_blocked(table: Table, person: Person) -> bool:
    hosts = (host.player for host in (table.with_peer(table.host), table.acting_host()) if host)
    return not {table.door.locked_by, *hosts}.isdisjoint(person.blocked_by)


def _is_inside(table: Table, player: PlayerId) -> bool:
    person = table.with_player(player)
    return person is not None and not person.knocking


def is_expected(table: Table, person: Person) -> bool:
    """Whether they are inside, were inside or are invited.

    A TV is also expected if its player or device is.
    """
    if _is_inside(table, person.player) or any(each.player == person.player for each in table.door.invited):
        return True
    if person.is_tv and any(other.device == person.device for other in inside(table)):
        return True
    return any(
        (person.is_tv and person.device in gone.devices) if gone.is_tv else gone.player == person.player
        for gone in table.door.gone
        if gone.may_return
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
    table = step.table
    if obstacle(table, person):
        addresses = [other.address for other in table.people if other.knocking]
        from_theirs = addresses.count(person.address) if person.address else 0
        if len(addresses) > MOST_KNOCKS or from_theirs > MOST_KNOCKS_FROM_AN_ADDRESS:
            raise NotAllowed("too_many_knocking")
        return
    # Another tab, name or TV must not show them the chat from before their knock.
    known: list[Person | Gone] = [*table.people, *table.door.gone]
    person.reads_from = max(
        other.reads_from for other in known if other.player == person.player or person.device in other.devices
    )
    must_have_room(_find_room(step, person, to_sit=to_sit))


def answer_knock(step: Step, person: Person) -> bool:
    """Lets a knocker in and lifts their removal. Returns False if there is no room."""
    if not _find_room(step, person, to_sit=True):
        return False
    clear_knock(step.table, person)
    return True


def clear_knock(table: Table, knocker: Person) -> None:
    knocker.reads_from, knocker.address = table.version + 1, ""
    if knocker.is_tv:
        _lift_removals(table, lambda removal: removal.is_tv and knocker.device in removal.devices)
    else:
        lift_removal(table, knocker.player, knocker.device)


def lift_removal(table: Table, player: PlayerId, device: DeviceId) -> None:
    """Lifts a player's removal and clears their device.

    Other players removed from that device stay removed.
    """
    _lift_removals(table, lambda removal: removal.player == player)
    removals = (
        each if each.is_tv else replace(each, devices=tuple(own for own in each.devices if own != device))
        for each in table.door.removals
    )
    table.change_door(removals=tuple(removals))


def _lift_removals(table: Table, is_lifted: Callable[[Removal], bool]) -> None:
    table.change_door(removals=tuple(removal for removal in table.door.removals if not is_lifted(removal)))


def must_have_room(found: bool) -> None:
    if not found:
        raise NotAllowed("table_full", watchers=MOST_WATCHERS)


def has_room_to_watch(table: Table) -> bool:
    return sum(other.seat is None for other in inside(table)) < MOST_WATCHERS


def _find_room(step: Step, person: Person, *, to_sit: bool) -> bool:
    table = step.table
    only_watches = person.is_tv or person.gave_up is not None
    if not (to_sit and not only_watches and seats.sit_down(step, person)):
        if not has_room_to_watch(table):
            return False
        # A lobby with a free seat would seat anyone in line at once, so they watch instead.
        would_sit = table.phase == "lobby" and seats.free_seats(table)
        person.standing = "watching" if only_watches or would_sit else "in_line"
    person.address, person.blocked_by = "", ()
    seats.give_name(step, person)
    if not person.is_tv:
        invites.end_to(table, person.player)
    return True


def go_out(step: Step, person: Person, farewell: Farewell | None = None, at: float | None = None) -> None:
    """Takes someone off the table. `at` is when they left, if their seat expired earlier than now."""
    table, door, was_inside = step.table, step.table.door, not person.knocking
    leaver = Gone(
        person.peer,
        None if person.profile.is_new else person.player,
        person.devices,
        person.tab,
        person.visit,
        person.is_tv,
        person.seat,
        person.reads_from,
        farewell,
        may_return=was_inside and not person.is_stranger and farewell not in ("removed", "banned", "deleted"),
        untold=farewell == "closed" and not person.link,
        gave_up=None if farewell else person.gave_up,
        beside=None if farewell else person.beside,
    )
    appearances.note_leaving(table, person)
    seats.stand_up(step, person)
    table.people = [other for other in table.people if other is not person]
    if was_inside and not person.is_tv:
        table.change_door(left_at=max(door.left_at, at or step.now))
    if farewell or was_inside:
        gone = [*door.gone, leaver]
        if len(gone) > PEOPLE_REMEMBERED:
            # Those who may not return are forgotten first, so that strangers cannot push the family off the
            # list.
            gone.remove(min(gone[:-1], key=lambda earlier: earlier.may_return))
        table.change_door(gone=tuple(gone))


def rejoin_tvs(step: Step, is_in_doubt: Callable[[Person], bool]) -> None:
    """Takes the matching TVs off the table. Their sockets then rejoin as whoever their browsers now are."""
    for person in step.table.people:
        if person.is_tv and is_in_doubt(person):
            go_out(step, person)


def revise_gone(table: Table, revise: Callable[[Gone], Gone | None]) -> None:
    """Applies `revise` to each person who has left, and forgets those for whom it returns None."""
    table.change_door(gone=tuple(filter(None, map(revise, table.door.gone))))


def lock(table: Table, by: PlayerId) -> None:
    if not table.door.locked:
        require_leavers_to_knock(table)
    table.change_door(locked=True, locked_by=by)


def unlock(table: Table) -> None:
    table.change_door(locked=False, locked_by=None)


def require_leavers_to_knock(table: Table) -> None:
    """Those who left while the table was unlocked must now knock like anyone else."""
    revise_gone(table, lambda gone: replace(gone, may_return=False))


def add_removal(step: Step, removal: Removal) -> None:
    """Records a removal and takes the player's TVs off the table. Call it after `go_out`."""
    table = step.table
    _lift_removals(table, lambda other: other == removal)
    table.change_door(removals=(*table.door.removals, removal)[-REMOVALS_REMEMBERED:])
    invites.end_to(table, removal.player)
    for person in table.people:
        if person.is_tv and not person.knocking and _removal_applies(table, removal, person):
            go_out(step, person, "removed")


def replace_player(table: Table, old: PlayerId, new: PlayerId) -> None:
    door = table.door
    table.change_door(
        locked_by=new if door.locked_by == old else door.locked_by,
        gone=tuple(replace(each, player=new) if each.player == old else each for each in door.gone),
        removals=tuple(replace(each, player=new) if each.player == old else each for each in door.removals),
        invited=tuple(each for each in door.invited if old not in (each.player, each.by)),
    )


def close(step: Step) -> None:
    table = step.table
    revise_gone(table, lambda gone: gone if gone.farewell else replace(gone, farewell="closed"))
    for person in table.people:
        go_out(step, person, "closed")
    table.change_door(closed=True)


def reopen(table: Table) -> None:
    table.change_door(closed=False)


def settle(step: Step) -> None:
    """Ends expired invites, locks and removals, and lets in knockers who no longer need to knock."""
    table = step.table
    invites.settle(step)
    note_sitting(table)
    if not table.door.in_use and step.now >= table.door.left_at + LAPSES_AFTER_SECONDS:
        table.change_door(locked=False, locked_by=None, removals=())
        revise_gone(table, lambda gone: gone if gone.farewell == "closed" else None)
    for person in table.people:
        if person.knocking and not obstacle(table, person):
            answer_knock(step, person)
            note_sitting(table)


def pull_back(table: Table, now: float) -> None:
    """Moves the door's times back after the clock was set back. See `clock_steps`."""
    invites.pull_back(table, now)
    table.change_door(left_at=min(table.door.left_at, now))


def lapses_at(table: Table) -> float | None:
    door = table.door
    return door.left_at + LAPSES_AFTER_SECONDS if not door.in_use and (door.locked or door.removals) else None


def note_sitting(table: Table) -> None:
    if is_in_use(table) != table.door.in_use:
        table.change_door(in_use=not table.door.in_use, chat_from=table.version + 1)
        table.last_game, table.sitting_games, table.departed = (), (), {}
        table.solo = table.solo if table.door.in_use else None
