"""Follows what happens to a player outside the table: a new name, a merge, a removal, a new password."""

from typing import assert_never

from msgspec.structs import replace

from game.table import commands, guards
from game.table.door import entry, invites
from game.table.errors import NotAllowed
from game.table.people import DeviceId, Gone, Person, PlayerId, Profile
from game.table.play import appearances
from game.table.step import Step

from . import claims, seats


def follow(step: Step, change: commands.PlayerChanged) -> None:
    match change:
        case commands.Describe():
            describe(step, change.profile)
        case commands.Recognise():
            _recognise(step, change)
        case commands.Merge():
            _merge(step, change.player, change.into)
        case commands.SendOut():
            _send_out(step, change)
        case commands.ForgetName():
            appearances.forget_name(step.table, change.player)
        case commands.EndPasses():
            _end_passes(step, change)
        case commands.SignOut():
            person = step.table.with_player(change.player)
            if person and person.link and person.device == change.device and not person.is_signed_in:
                drop(step, person, step.now)
        case commands.FreeLobbySeat():
            if step.table.phase == "lobby" and (person := step.table.with_player(change.player)):
                entry.go_out(step, person, "left")
        case _:
            assert_never(change)


def describe(step: Step, profile: Profile) -> None:
    for person in step.table.people:
        if person.player == profile.player and person.profile != profile:
            person.profile = profile
            seats.give_name(step, person)
    appearances.rename_departed(step.table, profile)


def _recognise(step: Step, change: commands.Recognise) -> None:
    table, member = step.table, change.member
    newcomer = table.with_peer(change.peer)
    if change.socket is not None:
        organiser = guards.admitted(table, change.socket)
        guards.must_organise(organiser)
        newcomer = guards.other_person(table, organiser, change.peer)
    if newcomer is None or newcomer.player == member.player:
        return
    if newcomer.is_tv:
        raise NotAllowed("tv_is_no_member")
    if newcomer.is_member:
        raise NotAllowed("member_already", name=newcomer.name)
    entry.lift_removal(table, member.player, newcomer.device)
    theirs = table.with_player(member.player)
    if theirs and theirs.seat is not None:
        claims.move_device(step, newcomer, to=theirs, frees_seat=True)
        return
    if theirs:
        entry.go_out(step, theirs, "replaced")
    appearances.note_leaving(table, newcomer)
    newcomer.profile, newcomer.is_signed_in, newcomer.namesake = member, False, None
    if newcomer.knocking:
        entry.must_have_room(entry.answer_knock(step, newcomer))
        newcomer.reads_from = 0
    seats.give_name(step, newcomer)


def _merge(step: Step, old: PlayerId, new: Profile) -> None:
    table = step.table
    entry.rejoin_tvs(step, lambda tv: tv.player == old)
    both = [person for person in (table.with_player(new.player), table.with_player(old)) if person]
    if len(both) == 2:
        stays = max(both, key=lambda person: (person.seat is not None, not person.away))
        goes = both[0] if stays is both[1] else both[1]
        if goes.link and not stays.link:
            claims.move_device(step, goes, to=stays, frees_seat=True)
        else:
            entry.go_out(step, goes, "replaced")
    for person in table.people:
        if person.player == old:
            person.profile, person.is_signed_in = replace(person.profile, player=new.player), False
        if person.namesake == old:
            person.namesake = None
    if table.with_player(new.player):
        entry.revise_gone(table, lambda gone: None if _should_forget(gone, old, new.player) else gone)
    entry.replace_player(table, old, new.player)
    appearances.replace_player(table, old, new.player)
    table.regulars = tuple(dict.fromkeys(new.player if each == old else each for each in table.regulars))
    table.solo = new.player if table.solo == old else table.solo
    describe(step, new)


def _should_forget(gone: Gone, *players: PlayerId) -> bool:
    """Whether to forget this entry. A replaced page is kept, since it has yet to be sent its farewell."""
    return gone.player in players and not gone.is_tv and gone.farewell != "replaced"


def _send_out(step: Step, change: commands.SendOut) -> None:
    table, player = step.table, change.player
    for person in table.people:
        if person.player == player:
            entry.go_out(step, person, change.farewell)
        elif person.namesake == player:
            person.namesake = None
    entry.revise_gone(
        table,
        lambda gone: (
            replace(gone, farewell=change.farewell, may_return=False) if gone.player == player else gone
        ),
    )
    _forget_ways_back(step, change.devices)
    table.regulars = tuple(each for each in table.regulars if each != player)
    invites.end_to(table, player)


def _end_passes(step: Step, change: commands.EndPasses) -> None:
    for person in step.table.people:
        if person.player == change.player and not person.is_signed_in:
            if person.is_tv:
                entry.go_out(step, person, "left")
            elif person.link:
                drop(step, person, step.now)
    _forget_ways_back(step, change.devices)


def _forget_ways_back(step: Step, devices: tuple[DeviceId, ...]) -> None:
    """Makes these devices knock again, even if they were inside under other names."""
    entry.revise_gone(
        step.table,
        lambda gone: gone if set(devices).isdisjoint(gone.devices) else replace(gone, may_return=False),
    )


def drop(step: Step, person: Person, since: float, *, cut_off: bool = False) -> None:
    """Handles a lost connection. A seated person becomes away, and anyone else leaves the table."""
    if person.seat is None:
        entry.go_out(step, person)
    else:
        person.link, person.away_since, person.cut_off = None, since, cut_off
