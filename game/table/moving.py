"""A seat follows its person to another device: by a move link, by a claim, or on the host's word."""

from . import commands, door, guards, seats
from .answers import answers
from .errors import NotAllowed
from .names import likeness
from .people import Device, MoveLink, Person
from .state import Table
from .step import Step

LINK_SECONDS = 10 * 60
MOST_LINKS = 3
MOST_DEVICES = 8


def add_device(person: Person, device: Device) -> None:
    others = (other for other in person.devices if other.browser != device.browser)
    person.devices = (*others, device)[-MOST_DEVICES:]


def make_link(step: Step, command: commands.MakeMoveLink) -> None:
    person = guards.admitted(step.table, command.socket)
    guards.seat_of(person)
    person.move_links = (*person.move_links, MoveLink(command.token, step.now + LINK_SECONDS))[-MOST_LINKS:]


def link_owner(table: Table, arrival: commands.Arrive, now: float) -> Person | None:
    for person in table.seated():
        if any(link.token == arrival.token and now < link.until for link in person.move_links):
            return person
    return None


def follow_link(step: Step, arrival: commands.Arrive, device: Device) -> Person:
    """Spends the link, and makes this browser one of its owner's."""
    table = step.table
    person = link_owner(table, arrival, step.now)
    if person is None or arrival.watch:
        raise NotAllowed("link_spent")
    if door.obstacle(table, arrival.keys) == "removed" and person is not table.acting_host():
        raise NotAllowed("device_removed")
    door.lift_removal(table, arrival.keys)
    person.move_links = tuple(link for link in person.move_links if link.token != arrival.token)
    for other in table.people:
        if other is not person and not other.is_tv and other.uses(device.browser, device.user_id):
            _take_device(step, other, device, for_person=person)
    add_device(person, device)
    return person


def _take_device(step: Step, other: Person, device: Device, for_person: Person) -> None:
    """A browser is one player at a time. Whoever it was until now goes, unless they have another."""
    was_in_use = other.devices[-1].browser == device.browser
    other.devices = tuple(own for own in other.devices if own.browser != device.browser)
    if not other.devices or (was_in_use and other.seat is None):
        _note_earlier_peer(for_person, other)
        door.go_out(step, other, "replaced")
    elif was_in_use and other.link:
        other.link, other.away_since = None, step.now


def _note_earlier_peer(person: Person, other: Person) -> None:
    person.earlier_peers = (*person.earlier_peers, other.peer)[-MOST_DEVICES:]


def could_be_someone(table: Table, newcomer: Person) -> bool:
    """In a lobby guests are often away, sending the link, so only a namesake is asked."""
    return not (newcomer.is_tv or newcomer.member) and any(
        guest is not newcomer and guest.user_id is None and (table.game or _are_namesakes(guest, newcomer))
        for guest in table.seated()
    )


def _are_namesakes(one: Person, other: Person) -> bool:
    return likeness(one.asked_name) == likeness(other.asked_name)


def is_claimable(person: Person) -> bool:
    """An account's owner has only to sign in."""
    return person.seat is not None and person.link is None and person.user_id is None


def seats_claimable(table: Table, person: Person) -> list[int]:
    """Those that a claim could win: at once, or because someone else can confirm it."""
    if person.is_tv or all(other.link for other in table.people):
        return []
    others = [other for other in table.seated() if other is not person]
    return [
        guards.seat_of(other)
        for other in others
        if is_claimable(other) and (len(others) > 1 or _needs_no_word(table, person, other))
    ]


def _needs_no_word(table: Table, claimant: Person, absent: Person) -> bool:
    was_alone = all(person is absent or person is claimant for person in table.seated())
    return bool(table.game and was_alone and claimant.may_be_back and not (table.door.locked or table.kept))


@answers(commands.Claim, knockers_too=True)
def claim(step: Step, person: Person, request: commands.Claim) -> None:
    table = step.table
    if request.seat is None:
        person.claims = None
        return
    absent = table.in_seat(request.seat)
    if absent is None or not is_claimable(absent):
        raise NotAllowed("seat_not_claimable")
    if person.is_tv:
        raise NotAllowed("tv_takes_no_seat")
    if not person.knocking and _needs_no_word(table, person, absent):
        _become(step, person, absent)
    else:
        person.claims = absent.peer


@answers(commands.RefuseClaim)
def refuse_claim(step: Step, person: Person, request: commands.RefuseClaim) -> None:
    guards.must_host(step.table, person)
    guards.other_person(step.table, person, request.peer).claims = None


def end_claims(table: Table) -> None:
    """A claim is over once the guest is back, or has no seat."""
    for person in table.people:
        if person.claims and not ((absent := table.with_peer(person.claims)) and is_claimable(absent)):
            person.claims = None


def note_move(table: Table, person: Person) -> None:
    """Stops asking "Is one of these you?" of someone who moves while no guest is away."""
    if person.may_be_back and not any(map(is_claimable, table.people)):
        person.may_be_back = False


@answers(commands.GiveSeat)
def give_seat(step: Step, person: Person, request: commands.GiveSeat) -> None:
    table = step.table
    guards.must_host(table, person)
    absent, taker = table.in_seat(request.seat), table.with_peer(request.peer)
    if absent is None or not absent.away:
        raise NotAllowed("seat_not_away")
    if taker is None or taker.away:
        raise NotAllowed("taker_not_here")
    if taker is person:
        raise NotAllowed("not_yourself")
    has_asked = taker.claims == absent.peer
    if taker.seat is not None and table.game and not (has_asked or taker.may_be_back):
        raise NotAllowed("taker_is_seated", name=taker.name)
    if absent.peer == table.host:
        guards.must_not_usurp(step, person)
    if table.other_player_like(taker):
        raise NotAllowed("taker_in_another_tab")
    if taker.knocking:
        door.wave_in(table, taker)
    if has_asked or (is_claimable(absent) and _are_namesakes(absent, taker)):
        _become(step, taker, absent)
    else:
        _take_over(step, taker, absent)


def _become(step: Step, newcomer: Person, person: Person) -> None:
    """The two are one person, who keeps the older seat, name and results, and now has both devices."""
    table = step.table
    if table.host == newcomer.peer:
        table.host = person.peer
    seats.stand_up(step, newcomer)
    table.people = [other for other in table.people if other is not newcomer]
    for device in newcomer.devices:
        add_device(person, device)
    _note_earlier_peer(person, newcomer)
    person.link, person.tab, person.visit = newcomer.link, newcomer.tab, person.visit + 1
    person.robot_plays, person.cut_off = "no", False
    person.reads_from = max(person.reads_from, newcomer.reads_from)
    if newcomer.user_id is not None:
        seats.sign_in(table, person, newcomer.user_id)
        person.asked_name, person.avatar = newcomer.asked_name, newcomer.avatar
        seats.give_name(step, person)
    seats.restart_turn(step, person.seat)


def _take_over(step: Step, taker: Person, absent: Person) -> None:
    table, seat = step.table, guards.seat_of(absent)
    hosts = table.host in (absent.peer, taker.peer)
    seats.stand_up(step, taker)
    seats.leave_seat(absent)
    if absent.link is None:
        door.go_out(step, absent, "replaced")
    seats.put_in_seat(step, taker, seat)
    if hosts:
        table.host = taker.peer
    seats.give_name(step, taker)
