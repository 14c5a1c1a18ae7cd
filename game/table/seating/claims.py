"""Claims, which let a new browser borrow an away player's seat, and the host's giving a seat away."""

from game.table import commands, guards
from game.table.answers import answers
from game.table.door import entry, regulars
from game.table.errors import NotAllowed
from game.table.names import is_same_name
from game.table.people import Person
from game.table.play import appearances
from game.table.state import Table
from game.table.step import Borrowing, Step

from . import seats


def note_newcomer(table: Table, newcomer: Person) -> None:
    """Notes whether a newcomer may be a seated guest on a new device.

    In a lobby the names must match too, since guests there are often away just to send the link.
    """
    newcomer.may_be_back = not (newcomer.is_tv or newcomer.is_member) and any(
        _cannot_just_sign_in(other) and (table.game or _are_namesakes(other, newcomer))
        for other in table.seated()
    )
    if (member := table.with_player(newcomer.namesake)) and _is_claimable(member):
        newcomer.claims = member.peer


def _are_namesakes(one: Person, other: Person) -> bool:
    return is_same_name(one.profile.name, other.profile.name)


def _cannot_just_sign_in(person: Person) -> bool:
    """Whether their seat can be claimed. Anyone else has an account, and can simply sign in."""
    return person.is_member or not person.profile.has_account


def _is_claimable(person: Person) -> bool:
    return person.seat is not None and person.link is None and _cannot_just_sign_in(person)


def claimable(table: Table, person: Person) -> list[int]:
    """The seats that a claim could win: at once, or because someone else can confirm it."""
    if person.is_tv:
        return []
    return [
        guards.seat_of(other)
        for other in table.seated()
        if other is not person and _is_claimable(other)
        if _could_be_confirmed(table, person, other) or _needs_no_confirmation(table, person, other)
    ]


def _could_be_confirmed(table: Table, claimant: Person, absent: Person) -> bool:
    """Whether anyone could confirm the claim. At a kept table, a member who can may still arrive."""
    others = (each for each in table.seated() if each is not claimant and each is not absent)
    return table.kept is not None or any(not each.is_stranger for each in others)


def _needs_no_confirmation(table: Table, claimant: Person, absent: Person) -> bool:
    came = [each.peer for each in entry.inside(table) if not each.is_tv]
    came += [gone.peer for gone in table.door.gone if not gone.is_tv]
    is_solo = table.solo == absent.player and set(came) <= {claimant.peer, absent.peer}
    return bool(is_solo and table.game and not (table.door.locked or table.kept))


def who_confirms(table: Table, claimant: Person) -> Person | None:
    """Who is asked about a claim: the host, or the longest-seated if the claimant stands in as host."""
    host = table.acting_host()
    if host and host is not claimant and not host.is_stranger:
        return host
    others = (each for each in table.seated() if each is not claimant and not (each.away or each.is_stranger))
    return min(others, key=lambda each: each.seated_at, default=None)


@answers(commands.Claim, knockers_too=True)
def claim(step: Step, person: Person, request: commands.Claim) -> None:
    table = step.table
    if request.seat is None:
        person.claims = None
        return
    absent = table.in_seat(request.seat)
    if absent is None or not _is_claimable(absent):
        raise NotAllowed("seat_not_claimable")
    if person.is_tv:
        raise NotAllowed("tv_takes_no_seat")
    if _needs_no_confirmation(table, person, absent):
        _borrow(step, person, absent)
    elif _could_be_confirmed(table, person, absent):
        person.claims = absent.peer
    else:
        raise NotAllowed("nobody_to_confirm", name=absent.name)


@answers(commands.RefuseClaim)
def refuse_claim(step: Step, person: Person, request: commands.RefuseClaim) -> None:
    claimant = guards.other_person(step.table, person, request.peer)
    if who_confirms(step.table, claimant) is not person:
        guards.must_host(step.table, person)
    claimant.claims = None


def settle(table: Table) -> None:
    """A claim is over once the player is back or has no seat, or nobody is left who could confirm it."""
    for person in table.people:
        if person.claims:
            absent = table.with_peer(person.claims)
            if not (absent and _is_claimable(absent) and _could_be_confirmed(table, person, absent)):
                person.claims = None
    if table.solo and sum(bool(each.link) for each in entry.inside(table) if not each.is_tv) > 1:
        table.solo = None


def note_move(table: Table, person: Person) -> None:
    """Stops asking "Is one of these you?" of someone who moves while no guest is away."""
    if person.may_be_back and not any(map(_is_claimable, table.people)):
        person.may_be_back = False


@answers(commands.GiveSeat)
def give_seat(step: Step, person: Person, request: commands.GiveSeat) -> None:
    table = step.table
    absent, taker = table.in_seat(request.seat), table.with_peer(request.peer)
    has_asked = bool(absent and taker and taker.claims == absent.peer)
    if not (taker and has_asked and who_confirms(table, taker) is person):
        guards.must_host(table, person)
    if absent is None or not absent.away:
        raise NotAllowed("seat_not_away")
    if taker is None or taker.away:
        raise NotAllowed("taker_not_here")
    if taker is person:
        raise NotAllowed("not_yourself")
    if taker.seat is not None and table.game and not (has_asked or taker.may_be_back):
        raise NotAllowed("taker_is_seated", name=taker.name)
    if absent.peer == table.host:
        guards.must_wait_for_absent_host(step, person)
    regulars.must_have_a_say(table, person, over=absent)
    if seats.plays_in_another_tab(table, taker):
        raise NotAllowed("taker_in_another_tab")
    if taker.knocking:
        entry.clear_knock(table, taker)
    if has_asked or (_is_claimable(absent) and _are_namesakes(absent, taker) and not taker.is_tv):
        _borrow(step, taker, absent)
    else:
        _take_over(step, taker, absent)


def _borrow(step: Step, claimant: Person, owner: Person) -> None:
    """Gives the claimant's browser the owner's seat.

    If the claimant was only the owner on a new device, they leave the table. Otherwise their own seat is
    held.
    """
    is_same_human = claimant.may_be_back or claimant.namesake == owner.player
    # An account's chat lines stay its own, so that they are erased if it is deleted.
    earlier_peer = claimant.peer if is_same_human and not claimant.profile.has_account else None
    step.borrowings.append(Borrowing(claimant.device, owner.player, owner.peer, owner.name, earlier_peer))
    move_device(step, claimant, to=owner, frees_seat=is_same_human)


def move_device(step: Step, person: Person, *, to: Person, frees_seat: bool) -> None:
    """The page that `person` is on becomes the page of `to`, who keeps their seat, name and results."""
    table = step.table
    if person.link:
        seats.add_device(to, person.device)
        to.link, to.tab, to.visit, to.is_signed_in = person.link, person.tab, to.visit + 1, False
        to.robot_plays, to.cut_off, to.beside = "no", False, person.beside
        seats.restart_turn(step, to.seat)
    person.link, person.tab, person.away_since, person.claims = None, "", step.now, None
    if frees_seat or person.seat is None:
        table.host = to.peer if table.host == person.peer else table.host
        appearances.note_leaving(table, person)
        seats.stand_up(step, person)
        table.people = [other for other in table.people if other is not person]


def _take_over(step: Step, taker: Person, absent: Person) -> None:
    table, seat = step.table, guards.seat_of(absent)
    hosts = table.host in (absent.peer, taker.peer)
    seats.stand_up(step, taker)
    seats.leave_seat(absent)
    if absent.link is None:
        entry.go_out(step, absent, "given_away")
    seats.put_in_seat(step, taker, seat)
    if hosts:
        table.host = taker.peer
    seats.give_name(step, taker)
