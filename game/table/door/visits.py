"""Arrivals and lost connections, and what a reconnect may change."""

from msgspec.structs import replace

from game.table import commands
from game.table.answers import answers
from game.table.commands import Arrive
from game.table.errors import Dismissed, NotAllowed
from game.table.people import DeviceId, Farewell, Gone, Person
from game.table.play import lobby
from game.table.seating import claims, players, seats
from game.table.state import Table
from game.table.step import Step

from . import entry, regulars


def on_page(table: Table, device: DeviceId, tab: str) -> Person | None:
    return next((each for each in table.people if each.tab == tab and each.device == device), None)


def recognise(table: Table, arrival: Arrive) -> Person | None:
    """The person at the table that this arrival is, if any. A matching name is never enough."""
    if arrival.tv_name is None:
        return table.with_player(arrival.profile.player)
    person = on_page(table, arrival.device, arrival.tab) if arrival.resume else None
    return person if person and (person.is_tv or person.player == arrival.profile.player) else None


def is_back_in_time(step: Step, arrival: Arrive) -> bool:
    """Whether they find an empty table as they left it, though its deadlines have passed.

    That spares a host who was slow to send the link, but not next week's first arrival.
    """
    person = recognise(step.table, arrival)
    if person is None:
        return False
    return bool(
        step.table.in_game or person.link or step.now < person.away_since + entry.LAPSES_AFTER_SECONDS
    )


def remembered(table: Table, arrival: Arrive) -> Gone | None:
    if arrival.tv_name is None:
        theirs = [
            gone for gone in table.door.gone if not gone.is_tv and gone.player == arrival.profile.player
        ]
    else:
        theirs = [gone for gone in table.door.gone if gone.is_tv and arrival.device in gone.devices]
    return max(reversed(theirs), key=lambda gone: gone.tab == arrival.tab, default=None)


def is_known(table: Table, arrival: Arrive) -> bool:
    player = arrival.profile.player
    is_invited = any(invitee.player == player for invitee in table.door.invited)
    has_place = table.with_player(player) or recognise(table, arrival) or remembered(table, arrival)
    return bool(has_place or is_invited or arrival.profile.role != "visitor")


def farewell_to_page(table: Table, device: DeviceId, tab: str) -> Farewell | None:
    """Why a reconnecting page can no longer be the player that it showed, if the table knows."""
    for person in table.people:
        if person.tab == tab and device in person.devices and not person.is_tv:
            return "signed_out" if person.profile.has_account else "left"
    for gone in reversed(table.door.gone):
        if gone.tab == tab and device in gone.devices and not gone.is_tv:
            return gone.farewell or "signed_out"
    return None


def come_back(step: Step, person: Person, arrival: Arrive) -> None:
    if arrival.resume and person.link and person.tab != arrival.tab:
        raise Dismissed("replaced")
    was_absent = person.link is None
    if not (person.on_break or (arrival.resume and person.lent)):
        person.robot_plays = "no"
    if was_absent and not person.lent:
        seats.restart_turn(step, person.seat)
    _connect(person, arrival)
    if not person.is_tv:
        players.describe(step, arrival.profile)


def come_in(step: Step, arrival: Arrive) -> None:
    """Adds someone who is not at the table. A page that is only reconnecting is not given a seat."""
    table = step.table
    gone = remembered(table, arrival)
    _must_not_be_dismissed(table, arrival, gone)
    # Someone who returns gets their old peer, so that their chat lines are still theirs.
    peer = gone.peer if gone else f"{step.chance.getrandbits(40):010x}"
    person = Person(peer, arrival.profile, tv_name=arrival.tv_name, namesake=arrival.namesake)
    if gone:
        # It is a new visit even on the same page, since the others ended their calls with it when it went.
        person.devices, person.tab, person.visit = gone.devices, arrival.tab, gone.visit + 1
        person.gave_up = gone.gave_up if entry.is_in_use(table) or arrival.resume else None
    person.address, person.blocked_by = arrival.address, arrival.blocked_by
    _connect(person, arrival)
    _must_be_open(step, person, is_reconnecting=arrival.resume and gone is not None)
    if arrival.for_robots and not table.version:
        table.solo = person.player
    takes_code_back = not arrival.resume and regulars.is_shut_out(table, person)
    if takes_code_back:
        _clear_strangers(step)
    regulars.note_arrival(table, person)
    table.people.append(person)
    seats.give_name(step, person)
    if not person.is_tv:
        seats.note_new_player(step, person)
    if not arrival.resume:
        claims.note_newcomer(table, person)
    # Sitting down would restart a waiting game, and a robot would play the seat that they may want to claim.
    is_asked_first = arrival.ask and table.waiting and person.may_be_back and claims.claimable(table, person)
    entry.reopen(table)
    to_sit = regulars.may_sit(table, person, step.now) and not (arrival.resume or is_asked_first)
    entry.enter(step, person, to_sit=to_sit)
    entry.revise_gone(table, lambda other: None if other.peer == peer else other)
    if takes_code_back and person.seat is not None:
        table.host = person.peer


def _clear_strangers(step: Step) -> None:
    table = step.table
    if regulars.is_abandoned(table):
        lobby.back_to_lobby(step)
        for stranger in table.seated():
            entry.go_out(step, stranger, "left")
        entry.unlock(table)
        entry.note_sitting(table)


def _must_not_be_dismissed(table: Table, arrival: Arrive, gone: Gone | None) -> None:
    if gone and gone.untold:
        raise Dismissed("closed")
    if not arrival.resume:
        return
    if gone and gone.farewell:
        raise Dismissed(gone.farewell)
    if table.door.closed:
        raise Dismissed("closed")
    if not gone and (farewell := farewell_to_page(table, arrival.device, arrival.tab)):
        raise Dismissed(farewell)


def _must_be_open(step: Step, person: Person, *, is_reconnecting: bool) -> None:
    """On a family-only site, refuses a guest at a table that nobody is at. At a kept one they knock."""
    table = step.table
    if person.may_open or table.kept is not None or (person.is_tv and is_reconnecting):
        return
    others = [other for other in entry.inside(table) if not other.is_tv]
    is_attended = any(other.link or step.now < other.away_since + seats.KEPT_SECONDS for other in others)
    if not (is_attended or (others and entry.is_expected(table, person))):
        raise NotAllowed("family_only")


def heard_of_closing(table: Table, arrival: Arrive) -> None:
    told = remembered(table, arrival)
    entry.revise_gone(table, lambda gone: replace(gone, untold=False) if gone is told else gone)


def _connect(person: Person, arrival: Arrive) -> None:
    if person.tab != arrival.tab:
        person.tab, person.visit = arrival.tab, person.visit + 1
    person.link, person.cut_off, person.beside = arrival.link, False, arrival.beside
    person.is_signed_in, person.may_open = arrival.is_signed_in, arrival.may_open
    seats.add_device(person, arrival.device)


@answers(commands.Sit)
def sit(step: Step, person: Person, request: commands.Sit) -> None:
    table = step.table
    if person.seat is not None:
        raise NotAllowed("seated_already")
    if seats.plays_in_another_tab(table, person):
        raise NotAllowed("in_another_tab")
    if person.is_tv and entry.obstacle(table, replace(person, tv_name=None)) == "removed":
        raise NotAllowed("you_were_removed")
    if not (person.may_open or entry.is_in_use(table)):
        raise NotAllowed("family_only")
    if not regulars.may_sit(table, person, step.now):
        raise NotAllowed("game_is_waiting")
    if not seats.sit_down(step, person):
        raise NotAllowed("no_free_seat")


@answers(commands.Leave, knockers_too=True)
def leave(step: Step, person: Person, request: commands.Leave) -> None:
    entry.go_out(step, person, "left")
