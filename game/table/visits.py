"""Arrivals and lost connections: which person a browser is, and what a reconnect may change."""

from copy import copy
from zlib import crc32

from msgspec.structs import replace

from . import commands, door, moving, seats
from .answers import answers
from .commands import Arrive
from .errors import Dismissed, NotAllowed
from .names import as_guest, could_be_a_disguise
from .people import Device, Gone, Person, is_member_key
from .state import Table
from .step import Step


def recognise(table: Table, arrival: Arrive) -> Person | None:
    """The person at the table whom these cookies stand for. A name never gets anyone a seat."""
    if arrival.resume:
        for person in table.people:
            if person.tab == arrival.tab and person.uses(arrival.browser, arrival.user_id):
                return person
    return None if arrival.watch else _among([p for p in table.people if not p.is_tv], arrival)


def _among(people: list[Person], arrival: Arrive) -> Person | None:
    """A browser's own person comes first, then its member's or account's, then the guest it once was."""
    browser, user_id = arrival.browser, arrival.user_id
    found = [person for person in people if person.uses(browser, user_id)]
    found += [person for person in people if person.member == browser]
    if user_id is not None:
        found += [person for person in people if person.user_id == user_id]
        found += [person for person in people if person.user_id is None and person.uses(browser, None)]
    return found[0] if found else None


def remembered(table: Table, arrival: Arrive) -> Gone | None:
    latest_first = [gone for gone in reversed(table.door.gone) if gone.person.is_tv == arrival.watch]
    latest_first.sort(key=lambda gone: gone.person.tab != arrival.tab)
    person = _among([gone.person for gone in latest_first], arrival)
    return next((gone for gone in latest_first if gone.person is person), None)


def come_back(step: Step, person: Person, arrival: Arrive) -> None:
    if arrival.resume and person.link and person.tab != arrival.tab:
        raise Dismissed("replaced")
    was_absent = person.link is None
    if not (arrival.resume and person.lent):
        person.robot_plays = "no"
    if was_absent and not person.lent:
        seats.restart_turn(step, person.seat)
    _connect(step, person, arrival)


def come_by_link(step: Step, arrival: Arrive) -> None:
    person = recognise(step.table, arrival)
    # The same page may be trying again, having missed the answer.
    if not (person and person.tab == arrival.tab and not moving.link_owner(step.table, arrival, step.now)):
        person = moving.follow_link(step, arrival, Device(arrival.browser, arrival.user_id, _look(arrival)))
        arrival = replace(arrival, resume=False)
    come_back(step, person, arrival)


def come_in(step: Step, arrival: Arrive) -> None:
    """For someone who is not at the table. A reconnect gets them no seat."""
    table = step.table
    gone = remembered(table, arrival)
    _must_be_wanted(table, arrival, gone)
    person = _as_they_were(table, arrival, gone) if gone else None
    if person is None:
        gone = None
        person = Person(f"{step.chance.getrandbits(40):010x}", arrival.user_id, is_tv=arrival.watch)
    table.people.append(person)
    _connect(step, person, arrival)
    seats.give_name(step, person)
    if not arrival.resume:
        person.may_be_back = moving.could_be_someone(table, person)
    # To sit would set a waiting game going, and a robot would play the very cards that they came for.
    is_asked_first = (
        arrival.ask and table.waiting and person.may_be_back and moving.seats_claimable(table, person)
    )
    door.reopen(table)
    door.enter(step, person, to_sit=not (arrival.resume or is_asked_first))
    door.revise_gone(table, lambda other: None if other is gone else other)


def _must_be_wanted(table: Table, arrival: Arrive, gone: Gone | None) -> None:
    if gone and gone.untold:
        raise Dismissed("closed")
    if not arrival.resume:
        return
    if gone and gone.farewell:
        raise Dismissed(gone.farewell)
    if table.door.closed:
        raise Dismissed("closed")
    if gone:
        return
    # It may be the page of someone who was signed in here, and is not any more.
    for known in (*map(Gone, table.people), *table.door.gone):
        if known.person.tab == arrival.tab and arrival.browser in known.person.every_key:
            raise Dismissed(known.farewell or "signed_out")


def heard_of_closing(table: Table, arrival: Arrive) -> None:
    told = remembered(table, arrival)
    door.revise_gone(table, lambda gone: replace(gone, untold=False) if gone is told else gone)


def _as_they_were(table: Table, arrival: Arrive, gone: Gone) -> Person | None:
    """The same peer again, so that their chat and their rounds are still theirs."""
    was = gone.person
    # A move link lends a browser to somebody else's seat for as long as that seat lasts.
    is_borrowed = was.user_id != arrival.user_id and (
        was.user_id or was.uses(arrival.browser, arrival.user_id)
    )
    if is_borrowed and not arrival.resume:
        return None
    others = [other for other in table.people if not (other.is_tv or was.is_tv)]
    if any(other.key == was.key for other in others):
        return None
    person = copy(was)
    person.devices = tuple(d for d in was.devices if not any(o.uses(d.browser, d.user_id) for o in others))
    person.standing, person.seat, person.claims = "knocking", None, None
    person.robot_plays, person.ready = "no", False
    return person


def _connect(step: Step, person: Person, arrival: Arrive) -> None:
    if person.tab != arrival.tab:
        person.tab, person.visit = arrival.tab, person.visit + 1
    person.link, person.cut_off = arrival.link, False
    device = Device(arrival.browser, arrival.user_id, _look(arrival))
    if person.user_id is None and arrival.user_id and not person.uses(arrival.browser, arrival.user_id):
        seats.sign_in(step.table, person, arrival.user_id)
    # Only a change counts, or two devices that know different names would take turns at renaming.
    if person.user_id == arrival.user_id and device not in person.devices:
        person.avatar = arrival.avatar or person.avatar
        name = _name(arrival) or person.asked_name or "Guest"
        if name != person.asked_name:
            person.asked_name = name
            seats.give_name(step, person)
    if is_member_key(arrival.browser) and not person.is_tv and step.table.kept is not None:
        person.member, person.organises = arrival.browser, arrival.organises
    elif arrival.user_id != person.user_id:
        person.organises = False
    moving.add_device(person, device)


def _name(arrival: Arrive) -> str:
    is_misleading = arrival.name_has_account or could_be_a_disguise(arrival.name)
    return as_guest(arrival.name) if arrival.user_id is None and is_misleading else arrival.name


def _look(arrival: Arrive) -> int:
    return crc32(f"{_name(arrival)}\n{arrival.avatar}".encode())


@answers(commands.Sit)
def sit(step: Step, person: Person, request: commands.Sit) -> None:
    if person.seat is not None:
        raise NotAllowed("seated_already")
    if step.table.other_player_like(person):
        raise NotAllowed("in_another_tab")
    if door.obstacle(step.table, person.keys) == "removed":
        raise NotAllowed("you_were_removed")
    if not seats.sit_down(step, person):
        raise NotAllowed("no_free_seat")


@answers(commands.Leave, knockers_too=True)
def leave(step: Step, person: Person, request: commands.Leave) -> None:
    door.go_out(step, person, "left")


def drop(step: Step, person: Person, since: float, *, cut_off: bool = False) -> None:
    if person.seat is None:
        door.go_out(step, person)
    else:
        person.link, person.away_since, person.cut_off = None, since, cut_off
