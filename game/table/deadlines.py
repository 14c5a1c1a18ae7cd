"""What follows by itself, from the time and from who is there. It runs at the end of every step."""

from collections.abc import Iterator

from . import door, lobby, rounds, seats
from .state import Table
from .step import Step

COVER_SECONDS = 8
LOBBY_SEAT_SECONDS = 5 * 60


def settle(step: Step) -> None:
    table = step.table
    if _is_deserted(table, step.now):
        lobby.back_to_lobby(step)
    if table.phase == "lobby":
        _free_lobby_seats(step)
    if table.host is None and (table.locked or table.barred):
        # Nobody is left to answer a knock.
        table.locked, table.barred, table.welcome = False, (), {}
    door.answer_knocks(step)
    if table.in_game:
        _wait_or_run(step)
        _cover_absentees(step)
        if _is_time_to_deal(table, step.now):
            rounds.deal_next_round(step)


def next_deadline(table: Table) -> float | None:
    """When `settle` next has something to do, if nobody does anything."""
    return min(_deadlines(table), default=None)


def _deadlines(table: Table) -> Iterator[float]:
    absences = [person.away_since for person in table.seated() if person.link is None and not person.covered]
    if table.phase == "lobby":
        yield from (since + LOBBY_SEAT_SECONDS for since in absences)
    elif table.phase == "game_over":
        if absences and len(absences) == len(list(table.seated())):
            yield max(absences) + LOBBY_SEAT_SECONDS
    elif not table.waiting:
        yield from (since + COVER_SECONDS for since in absences)
        if table.phase == "round_over" and table.running_since is not None:
            yield table.running_since + table.deal_after


def seconds_to_deal(table: Table, now: float) -> float:
    if table.running_since is None:
        return table.deal_after
    return max(0.0, table.running_since + table.deal_after - now)


def _is_deserted(table: Table, now: float) -> bool:
    """A game that all have left, or a finished one that nobody is looking at, gives way to a lobby."""
    if table.phase == "game_over":
        return all(p.link is None and now >= p.away_since + LOBBY_SEAT_SECONDS for p in table.seated())
    return table.in_game and all(person.knocking for person in table.people)


def _free_lobby_seats(step: Step) -> None:
    table = step.table
    for person in list(table.seated()):
        if person.link is None and step.now >= person.away_since + LOBBY_SEAT_SECONDS:
            door.see_off(step, person)
    for person in table.people:
        if person.seat is None and not person.watch_only and not person.knocking:
            seats.sit_down(step, person)


def _wait_or_run(step: Step) -> None:
    table = step.table
    waiting = all(person.away for person in table.seated())
    if table.waiting and not waiting:
        lobby.start_absences_afresh(step)
        table.deal_after = rounds.NEXT_DEAL_SECONDS
    table.waiting = waiting
    if not waiting and table.paused_by is None:
        if table.running_since is None:
            table.running_since = step.now
    elif table.running_since is not None:
        table.deal_after, table.running_since = seconds_to_deal(table, step.now), None


def _cover_absentees(step: Step) -> None:
    for person in step.table.seated():
        absent = person.link is None and step.now >= person.away_since + COVER_SECONDS
        person.covered = absent and not step.table.waiting


def _is_time_to_deal(table: Table, now: float) -> bool:
    if table.phase != "round_over" or table.running_since is None:
        return False
    all_ready = all(person.ready or person.covered or person.lent for person in table.seated())
    return all_ready or now >= table.running_since + table.deal_after
