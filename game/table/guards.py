"""The checks that come before a request is carried out."""

from .errors import NotAllowed, Stale
from .people import Person
from .state import Phase, Table
from .step import Step

# Longer than a reload, during which the host's powers are someone else's.
HOST_IS_GONE_SECONDS = 20

_ONLY_IN = {
    "lobby": "That can only be done before a game.",
    "playing": "No round is being played.",
    "round_over": "That can only be done between rounds.",
    "game_over": "The game is not over yet.",
}


def admitted(table: Table, socket: str) -> Person:
    person = table.on_socket(socket)
    if person is None:
        raise NotAllowed("Join the table first.")
    if person.knocking:
        raise NotAllowed("The host has not let you in yet.")
    return person


def seat_of(person: Person) -> int:
    if person.seat is None:
        raise NotAllowed("Only someone in a seat can do that.")
    return person.seat


def must_host(table: Table, person: Person) -> None:
    if table.acting_host() is not person:
        raise NotAllowed("Only the host can do that.")


def must_not_usurp(step: Step, stand_in: Person) -> None:
    host = step.table.with_peer(step.table.host)
    if host and host is not stand_in and not host.link and step.now < host.away_since + HOST_IS_GONE_SECONDS:
        raise NotAllowed(
            f"{host.name} hosts this table, and has only just dropped out. Try again in a moment."
        )


def must_be_in(table: Table, phase: Phase) -> None:
    if table.phase != phase:
        raise NotAllowed(_ONLY_IN[phase])


def must_be_in_game(table: Table) -> None:
    if not table.in_game:
        raise NotAllowed("No game is being played.")


def must_be_running(table: Table) -> None:
    must_be_in(table, "playing")
    if table.paused_by is not None:
        raise NotAllowed("The game is paused.")


def must_be_current(answered: int, current: int) -> None:
    if answered != current:
        raise Stale("The table has moved on since then.")


def other_person(table: Table, asker: Person, peer: str) -> Person:
    person = table.with_peer(peer)
    if person is None:
        raise NotAllowed("They are no longer at this table.")
    if person is asker:
        raise NotAllowed("Choose someone other than yourself.")
    return person
