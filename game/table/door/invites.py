"""Invites from seated players to their friends. Each lets one friend past the lock for a while."""

from collections.abc import Callable

from msgspec.structs import replace

from game.table import commands
from game.table.errors import NotAllowed
from game.table.people import Invitee, PlayerId
from game.table.state import Table
from game.table.step import Step

MOST_INVITES = 200
INVITE_SECONDS = 10 * 60


def invite(step: Step, command: commands.Invite) -> None:
    table = step.table
    if not any(person.player == command.by for person in table.seated()):
        raise NotAllowed("inviter_not_seated")
    uninvite(table, commands.Uninvite(command.player, command.by))
    fresh = Invitee(command.player, command.by, step.now + INVITE_SECONDS)
    table.change_door(invited=(*table.door.invited, fresh)[-MOST_INVITES:])


def uninvite(table: Table, command: commands.Uninvite) -> None:
    _end(table, lambda invitee: (invitee.player, invitee.by) == (command.player, command.by))


def end_to(table: Table, player: PlayerId | None) -> None:
    _end(table, lambda invitee: invitee.player == player)


def settle(step: Step) -> None:
    """Ends the invites that have run out, or whose sender has lost their seat."""
    table = step.table
    if table.door.invited:
        inviters = {person.player for person in table.seated()}
        _end(table, lambda invitee: invitee.until <= step.now or invitee.by not in inviters)


def pull_back(table: Table, now: float) -> None:
    invited = (replace(each, until=min(each.until, now + INVITE_SECONDS)) for each in table.door.invited)
    table.change_door(invited=tuple(invited))


def _end(table: Table, is_over: Callable[[Invitee], bool]) -> None:
    table.change_door(invited=tuple(invitee for invitee in table.door.invited if not is_over(invitee)))
