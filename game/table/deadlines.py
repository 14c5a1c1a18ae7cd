"""Applies what follows from the time and from who is connected. `settle` runs at the end of every step."""

from collections.abc import Iterator
from math import inf

from .door import entry, kept_table, regulars
from .people import Person
from .play import lobby, rounds
from .seating import claims, latecomers, seats
from .state import Table
from .step import Step

# After an outage pages need a while to reconnect, so robots wait longer before they cover a seat.
COVER_AFTER_OUTAGE_SECONDS = 20


def settle(step: Step) -> None:
    table = step.table
    if _is_deserted(table, step.now):
        lobby.back_to_lobby(step)
    if table.phase == "lobby":
        _free_lobby_seats(step)
    regulars.settle(step)
    entry.settle(step)
    kept_table.settle(step)
    claims.settle(table)
    latecomers.settle(table)
    if table.in_game:
        _wait_or_run(step)
        _cover_absentees(step)
        if _is_time_to_deal(table, step.now):
            rounds.deal_next_round(step)


def next_deadline(table: Table) -> float | None:
    """When `settle` next has something to do, if nobody does anything."""
    return min(_deadlines(table), default=None)


def _deadlines(table: Table) -> Iterator[float]:
    absent = [person for person in table.people if person.link is None and person.seat is not None]
    if table.phase == "lobby":
        yield from (person.away_since + seats.KEPT_SECONDS for person in absent)
    elif table.phase == "game_over":
        if absent and len(absent) == len(table.seated()):
            yield max(person.away_since for person in absent) + seats.KEPT_SECONDS
    elif table.running_since is not None:
        if table.cover_after is not None:
            yield from (_cover_at(table, person) for person in absent if person.robot_plays == "no")
        if table.phase == "round_over":
            yield table.running_since + table.deal_after
    if (lapse := entry.lapses_at(table)) is not None:
        yield lapse


def _cover_at(table: Table, person: Person) -> float:
    return person.away_since + max(
        table.cover_after or inf, COVER_AFTER_OUTAGE_SECONDS if person.cut_off else 0
    )


def seconds_to_deal(table: Table, now: float) -> float:
    if table.running_since is None:
        return table.deal_after
    return max(0.0, table.running_since + table.deal_after - now)


def _is_deserted(table: Table, now: float) -> bool:
    """Whether to go back to the lobby: everyone has left the game, or nobody is looking at its results."""
    if table.phase == "game_over":
        return all(p.link is None and now >= p.away_since + seats.KEPT_SECONDS for p in table.seated())
    return table.in_game and not entry.is_in_use(table)


def _free_lobby_seats(step: Step) -> None:
    table = step.table
    for person in table.seated():
        if person.link is None and step.now >= person.away_since + seats.KEPT_SECONDS:
            entry.go_out(step, person, at=person.away_since + seats.KEPT_SECONDS)
    for person in table.people:
        if person.standing == "in_line":
            seats.sit_down(step, person)


def _wait_or_run(step: Step) -> None:
    table = step.table
    waiting = all(person.away for person in table.seated())
    if table.waiting and not waiting:
        lobby.restart_away_timers(step)
        table.deal_after = rounds.NEXT_DEAL_SECONDS
    table.waiting = waiting
    if not waiting and table.paused_by is None:
        if table.running_since is None:
            table.running_since = step.now
    elif table.running_since is not None:
        table.deal_after, table.running_since = seconds_to_deal(table, step.now), None


def _cover_absentees(step: Step) -> None:
    is_running = step.table.running_since is not None
    for person in step.table.people:
        if person.link is None and person.seat is not None and not person.lent:
            person.robot_plays = (
                "as_cover" if is_running and step.now >= _cover_at(step.table, person) else "no"
            )


def _is_time_to_deal(table: Table, now: float) -> bool:
    if table.phase != "round_over" or table.running_since is None:
        return False
    all_ready = all(person.ready or person.robot_plays != "no" for person in table.seated())
    return all_ready or now >= table.running_since + table.deal_after
