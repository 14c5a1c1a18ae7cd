"""Loads and saves tables. Everything here blocks on the database."""

import json
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from random import SystemRandom

from django.db import connection, transaction
from django.db.models.expressions import RawSQL
from django.utils import timezone

from game.models import Place, SavedTable
from game.social import social
from game.table.commands import Command, Tick
from game.table.machine import advance
from game.table.people import PlayerId
from game.table.state import Table
from game.table.step import Step
from realtime import bus, clock

from . import chat, places, results
from .format import FORMAT, decode, encode

KEPT_FOR = timedelta(days=30)
CHANGED = "table.changed"
CHANCE = SystemRandom()


@contextmanager
def row_lock(*codes: str) -> Iterator[None]:
    """A transaction that holds these tables' row locks. To avoid deadlock, lock tables before accounts."""
    with transaction.atomic():
        lock_rows(*codes)
        yield


def lock_rows(*codes: str) -> None:
    """Locks these tables' rows until the end of the current transaction."""
    list(SavedTable.objects.select_for_update().filter(code__in=codes).order_by("code").values_list("code"))


def load(code: str) -> Table:
    """A table that does not exist comes back new, at version 0."""
    return load_with_chat_count(code)[0]


def with_deadlines_applied(table: Table) -> Table:
    """The table with any passed deadlines applied. No timer runs for a table that nobody is connected to."""
    return advance(table, Tick(), time.time(), CHANCE).table


def load_with_chat_count(code: str) -> tuple[Table, int]:
    for format, state, chat_count in SavedTable.objects.filter(code=code).values_list(
        "format", "state", "chat_count"
    ):
        return decode(format, state), chat_count
    return Table(code), 0


def progress(codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """Each table's version and number of chat lines."""
    # The codes go in one parameter, since the ORM is slow to build a query with a thousand of them.
    each = "json_array_elements_text(%s::json)" if connection.vendor == "postgresql" else "json_each(%s)"
    listed = RawSQL(f"SELECT value FROM {each}", [json.dumps(list(codes))])
    rows = SavedTable.objects.filter(code__in=listed).values_list("code", "version", "chat_count")
    return {code: (version, chat_count) for code, version, chat_count in rows}


def changes_other_rows(before: Table, step: Step) -> bool:
    """Whether a step needs `save`. Most change only the table's own state."""
    after = step.table
    if (
        step.finished
        or step.borrowings
        or step.new_members
        or not before.version
        or before.door != after.door
    ):
        return True
    if before.people == after.people:
        return False
    return (
        before.processes() != after.processes()
        or not _is_attended(after)
        or any(person.namesake for person in after.people)
        or places.places(before) != places.places(after)
    )


def _is_attended(table: Table) -> bool:
    return any(person.link and not (person.knocking or person.is_tv) for person in table.people)


@transaction.atomic
def save(before: Table, step: Step) -> bool:
    """Stores a step with its results, unless someone else has changed the table since `before`."""
    table = step.table
    row: dict[str, object] = {
        "version": table.version,
        "format": FORMAT,
        "state": encode(table),
        "phase": table.phase,
        "is_kept": table.kept is not None,
        "processes": " ".join(sorted(table.processes())),
    }
    # A knock or a TV does not put off pruning.
    if _is_attended(before) or _is_attended(table) or not before.version:
        row["changed_at"] = timezone.now()
    if before.version:
        saved = bool(SavedTable.objects.filter(code=table.code, version=before.version).update(**row))
    else:
        _, saved = SavedTable.objects.get_or_create(code=table.code, defaults=row)
    if not saved:
        return False
    places.store(before, step)
    if table.door.chat_from != before.door.chat_from:
        chat.erase(table.code)
    for finished in step.finished:
        results.record(finished, table.code)
    social().store(before, step)
    return True


def announce(code: str, processes: set[str]) -> None:
    bus.publish(CHANGED, {"code": code}, to=processes)


def change(code: str, command: Command) -> Table:
    """Applies a command from outside the table's sockets, and tells them. Raises a Refusal."""
    while True:
        before = load(code)
        if not before.version:
            return before
        step = advance(before, command, time.time(), CHANCE)
        if step.table is before or save(before, step):
            break
    transaction.on_commit(lambda: announce(code, before.processes()))
    return step.table


def where_known(player: PlayerId) -> list[str]:
    return sorted(Place.objects.filter(player=player).values_list("table", flat=True))


def where_seated(player: PlayerId) -> list[str]:
    return sorted(Place.objects.filter(player=player, is_seat=True).values_list("table", flat=True))


def prune(batch: int = 200) -> bool:
    """Deletes some old tables that are not kept, and says whether there may be more."""
    old = SavedTable.objects.filter(changed_at__lt=clock.surely_past() - KEPT_FOR, is_kept=False)
    with transaction.atomic():
        codes = list(old.select_for_update(skip_locked=True).values_list("code", flat=True)[:batch])
        SavedTable.objects.filter(code__in=codes).delete()
    return len(codes) == batch
