"""Coming and going: arrivals, lost connections, the lock, and the host's say over who is here."""

from msgspec.structs import replace

from . import commands, guards, seats
from .errors import NotAllowed, Replaced
from .names import could_be_a_disguise
from .state import Person, Table, account_key
from .step import Step

MOST_WATCHERS = 20
MOST_KNOCKS = 10
KEYS_REMEMBERED = 50
WELCOME_SECONDS = 12 * 3600
# Longer than a reload, during which the host's powers are someone else's.
HOST_IS_GONE_SECONDS = 20


def recognise(table: Table, arrival: commands.Arrive) -> Person | None:
    """The person that these cookies stand for. A name never gets anyone a seat."""
    for key in _keys(arrival):
        theirs = [person for person in table.people if person.key == key]
        same_tab = [person for person in theirs if person.tab == arrival.tab and arrival.resume]
        players = [] if arrival.watch else [person for person in theirs if not person.watch_only]
        if found := same_tab or players:
            return found[0]
        if _player_with(table, key):
            # The account is here already, so this browser's guest cannot become it too.
            return None
    return None


def _player_with(table: Table, key: str) -> Person | None:
    """One person may watch from many tabs, but has a seat, or waits for one, only once."""
    return next((person for person in table.people if person.key == key and not person.watch_only), None)


def is_expected(table: Table, arrival: commands.Arrive) -> bool:
    """Whether they are at this table already, or have leave to come in."""
    known = {*table.welcome, *(person.key for person in table.people if not person.knocking)}
    return not known.isdisjoint(_keys(arrival))


def _keys(who: commands.Arrive | Person) -> tuple[str, ...]:
    return (who.browser,) if who.user_id is None else (account_key(who.user_id), who.browser)


def come_back(step: Step, person: Person, arrival: commands.Arrive) -> None:
    if arrival.resume and person.link and person.tab != arrival.tab:
        raise Replaced("Another tab has this seat now.")
    if person.user_id != arrival.user_id:
        _sign_in(step.table, person, arrival.user_id)
    if person.link is None:
        seats.restart_turn(step, person.seat)
    if not arrival.resume:
        person.lent = False
    _connect(step, person, arrival)


def come_in(step: Step, arrival: commands.Arrive) -> None:
    table = step.table
    barred = not set(table.barred).isdisjoint(_keys(arrival))
    must_knock = barred or (table.locked and not is_expected(table, arrival))
    if must_knock and sum(person.knocking for person in table.people) >= MOST_KNOCKS:
        raise NotAllowed("Too many people are knocking at this table. Try again in a moment.")
    peer = f"{step.chance.getrandbits(40):010x}"
    person = Person(peer, arrival.browser, arrival.user_id, watch_only=arrival.watch, knocking=True)
    table.people.append(person)
    _connect(step, person, arrival)
    if not must_knock and not let_in(step, person):
        raise _too_many_watchers()


def _too_many_watchers() -> NotAllowed:
    return NotAllowed(f"This table is full, and has its {MOST_WATCHERS} watchers too.")


def _connect(step: Step, person: Person, arrival: commands.Arrive) -> None:
    if person.tab != arrival.tab:
        person.tab, person.visit = arrival.tab, person.visit + 1
    person.link, person.browser, person.covered = arrival.link, arrival.browser, False
    person.avatar = arrival.avatar or person.avatar
    name = arrival.name or person.asked_name or "Guest"
    if arrival.user_id is None and (arrival.name_has_account or could_be_a_disguise(name)):
        name = seats.as_guest(name)
    if name != person.asked_name:
        person.asked_name = name
        seats.give_name(step, person)


def _sign_in(table: Table, person: Person, user_id: int | None) -> None:
    """The seat, and what was done in it this game, pass from the guest to the account."""
    old = person.key
    person.user_id, person.asked_name = user_id, ""
    if game := table.game:
        table.game = replace(
            game,
            tallies={person.key if key == old else key: tally for key, tally in game.tallies.items()},
            finishers=tuple(person.key if key == old else key for key in game.finishers),
        )


def let_in(step: Step, person: Person) -> bool:
    """Seats someone from the doorstep or lets them watch, if there is room."""
    table = step.table
    watchers = sum(other.seat is None and not other.knocking for other in table.people)
    if (not person.watch_only and seats.sit_down(step, person)) or watchers < MOST_WATCHERS:
        person.knocking = False
        table.barred = _less(table.barred, _keys(person))
    return not person.knocking


def drop(step: Step, person: Person, since: float) -> None:
    if person.seat is None:
        see_off(step, person)
    else:
        person.link, person.away_since, person.lent = None, since, False


def see_off(step: Step, person: Person) -> None:
    """Takes off the table someone who did not choose to go, and so may come back without knocking."""
    if step.table.locked and not person.knocking:
        _welcome(step, person.key)
    seats.send_away(step, person)


def _welcome(step: Step, key: str) -> None:
    latest = [*step.table.welcome.items(), (key, step.now + WELCOME_SECONDS)]
    step.table.welcome = dict(latest[-KEYS_REMEMBERED:])


def leave(step: Step, person: Person) -> None:
    step.table.welcome = {key: until for key, until in step.table.welcome.items() if key not in _keys(person)}
    seats.send_away(step, person)


def sit(step: Step, person: Person) -> None:
    if person.seat is not None:
        raise NotAllowed("You have a seat already.")
    if _player_with(step.table, person.key) not in (None, person):
        raise NotAllowed("You are at this table in another tab.")
    if person.key in step.table.barred:
        raise NotAllowed("The host has to let you in again first. Open the table's link to knock.")
    if not seats.sit_down(step, person):
        raise NotAllowed("No seat is free.")


def lock(step: Step, person: Person, request: commands.Lock) -> None:
    guards.must_host(step.table, person)
    step.table.locked = request.on


def answer_knocks(step: Step) -> None:
    """Lets in those who no longer need the host's word."""
    table = step.table
    table.welcome = {key: until for key, until in table.welcome.items() if until > step.now}
    for person in table.people:
        if person.knocking:
            keys = set(_keys(person))
            if keys.isdisjoint(table.barred) and (not table.locked or not keys.isdisjoint(table.welcome)):
                let_in(step, person)


def admit(step: Step, person: Person, request: commands.Admit) -> None:
    guards.must_host(step.table, person)
    guest = guards.other_person(step.table, person, request.peer)
    if guest.knocking and not let_in(step, guest):
        raise _too_many_watchers()


def remove(step: Step, person: Person, request: commands.Remove) -> None:
    guards.must_host(step.table, person)
    table = step.table
    unwanted = guards.other_person(table, person, request.peer)
    if unwanted.peer == table.host:
        _must_not_usurp(step, person)
    # A player's TV goes with them, but a TV can be removed without its player.
    tabs = [other for other in table.people if other.key == unwanted.key]
    for tab in [unwanted] if unwanted.watch_only else tabs:
        _throw_out(step, tab)
    staying = tuple(key for other in table.seated() for key in _keys(other))
    table.barred = _plus(table.barred, _less(_keys(unwanted), staying))


def _throw_out(step: Step, person: Person) -> None:
    leave(step, person)
    step.table.removed = _plus(step.table.removed, (person.peer,))


def make_host(step: Step, person: Person, request: commands.MakeHost) -> None:
    guards.must_host(step.table, person)
    heir = guards.other_person(step.table, person, request.peer)
    if heir.seat is None:
        raise NotAllowed("Only someone in a seat can host.")
    _must_not_usurp(step, person)
    step.table.host = heir.peer


def give_seat(step: Step, person: Person, request: commands.GiveSeat) -> None:
    table = step.table
    guards.must_host(table, person)
    absent, taker = table.in_seat(request.seat), table.with_peer(request.peer)
    if absent is None or not absent.away:
        raise NotAllowed("Only the seat of someone who is away can be given.")
    if taker is None or taker.away:
        raise NotAllowed("A seat can only be given to someone who is here.")
    if taker is person:
        raise NotAllowed("Choose someone other than yourself.")
    if absent.peer == table.host:
        _must_not_usurp(step, person)
    if _player_with(table, taker.key) not in (None, taker):
        raise NotAllowed("They are at this table in another tab.")
    hosts = table.host in (absent.peer, taker.peer)
    seats.stand_up(step, taker)
    absent.seat, absent.lent, absent.covered, absent.ready = None, False, False, False
    if absent.link is None:
        see_off(step, absent)
    taker.knocking = False
    table.barred = _less(table.barred, _keys(taker))
    seats.put_in_seat(step, taker, request.seat)
    if hosts:
        table.host = taker.peer
    # "Mom 2" on her new phone is plain Mom again.
    seats.give_name(step, taker)


def _must_not_usurp(step: Step, stand_in: Person) -> None:
    host = step.table.with_peer(step.table.host)
    if host and host is not stand_in and not host.link and step.now < host.away_since + HOST_IS_GONE_SECONDS:
        raise NotAllowed(
            f"{host.name} hosts this table, and has only just dropped out. Try again in a moment."
        )


def invite(step: Step, command: commands.Invite) -> None:
    if not any(person.user_id == command.by_user_id for person in step.table.seated()):
        raise NotAllowed("Only someone in a seat can invite.")
    _welcome(step, account_key(command.user_id))


def evict(step: Step, command: commands.Evict) -> None:
    table = step.table
    for person in [person for person in table.people if person.user_id == command.user_id]:
        if table.paused_by == person.name:
            table.paused_by = "Someone"
        _throw_out(step, person)


def _plus(keys: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return (*_less(keys, more), *more)[-KEYS_REMEMBERED:]


def _less(keys: tuple[str, ...], fewer: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in fewer)
