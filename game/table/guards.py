"""The checks that come before a request is carried out."""

from .errors import NotAllowed, Stale
from .people import Person
from .state import Phase, Table
from .step import Step

# An acting host must wait this long to replace the host, who may only be reloading the page.
HOST_IS_GONE_SECONDS = 20

_ONLY_IN = {
    "lobby": "only_in_lobby",
    "playing": "only_in_round",
    "round_over": "only_between_rounds",
    "game_over": "only_after_game",
}


def admitted(table: Table, socket: str) -> Person:
    person = table.on_socket(socket)
    if person is None:
        raise NotAllowed("not_joined")
    if person.knocking:
        raise NotAllowed("not_let_in")
    return person


def seat_of(person: Person) -> int:
    if person.seat is None:
        raise NotAllowed("not_seated")
    return person.seat


def must_host(table: Table, person: Person) -> None:
    if table.acting_host() is not person:
        raise NotAllowed("not_host")


def must_organise(person: Person) -> None:
    if not person.organises:
        raise NotAllowed("not_organiser")


def must_wait_for_absent_host(step: Step, stand_in: Person) -> None:
    host = step.table.with_peer(step.table.host)
    if host and host is not stand_in and not host.link and step.now < host.away_since + HOST_IS_GONE_SECONDS:
        raise NotAllowed("host_just_left", name=host.name)


def must_be_in(table: Table, phase: Phase) -> None:
    if table.phase != phase:
        raise NotAllowed(_ONLY_IN[phase])


def must_be_in_game(table: Table) -> None:
    if not table.in_game:
        raise NotAllowed("only_in_game")


def must_be_running(table: Table) -> None:
    must_be_in(table, "playing")
    if table.paused_by is not None:
        raise NotAllowed("paused")


def must_be_current(answered: int, current: int) -> None:
    if answered != current:
        raise Stale("table_moved_on")


def other_person(table: Table, asker: Person, peer: str) -> Person:
    person = table.with_peer(peer)
    if person is None:
        raise NotAllowed("person_gone")
    if person is asker:
        raise NotAllowed("not_yourself")
    return person
