"""Loads and saves tables. Everything here blocks on the database."""

import hashlib
import json
import time
from collections.abc import Collection
from datetime import datetime, timedelta
from random import SystemRandom
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Q
from django.db.models.expressions import RawSQL
from django.dispatch import Signal
from django.utils import timezone

from accounts.identity import Identity
from game.membership import member_keys
from game.models import SavedTable, Sitter
from game.table.commands import Command
from game.table.machine import advance
from game.table.people import account_key
from game.table.state import Table
from game.table.step import Step
from realtime import bus, clock

from . import chat, results
from .format import FORMAT, decode, encode

KEPT_FOR = timedelta(days=30)
CHANGED = "table.changed"
CHANCE = SystemRandom()

invites_ended = Signal()
"""Sent with `code` and `invitees`, inside the transaction that stores their end."""
keeping_changed = Signal()
"""Sent with a `step` that has members or games for a kept table, in its transaction. A Refusal undoes it."""


class UnfinishedGame(NamedTuple):
    code: str
    names: list[str]
    round: int
    changed_at: datetime


def browser_key(cookie: str) -> str:
    """Whoever can read the database still cannot take a guest's seat."""
    return "b" + hashlib.sha256(cookie.encode()).hexdigest()[:20]


def load(code: str) -> Table:
    """A table that does not exist comes back new, at version 0."""
    return load_with_chat_count(code)[0]


def load_with_chat_count(code: str) -> tuple[Table, int]:
    for format, state, chat_count in SavedTable.objects.filter(code=code).values_list(
        "format", "state", "chat_count"
    ):
        return decode(format, state), chat_count
    return Table(code), 0


def progress(codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """Each table's version and number of chat lines."""
    # One parameter, since the ORM takes longer over a thousand than the database takes over the query.
    each = "json_array_elements_text(%s::json)" if connection.vendor == "postgresql" else "json_each(%s)"
    listed = RawSQL(f"SELECT value FROM {each}", [json.dumps(list(codes))])
    rows = SavedTable.objects.filter(code__in=listed).values_list("code", "version", "chat_count")
    return {code: (version, chat_count) for code, version, chat_count in rows}


def sitters(table: Table) -> set[str]:
    return {key for person in table.seated() for key in person.keys}


def changes_other_rows(before: Table, step: Step) -> bool:
    """Whether a step needs `save`. Most change only the table's own row."""
    after = step.table
    if step.finished or step.new_members or not before.version or before.door != after.door:
        return True
    return before.people != after.people and sitters(before) != sitters(after)


@transaction.atomic
def save(before: Table, step: Step) -> bool:
    """Stores a step with its results, unless someone else has changed the table since `before`."""
    table = step.table
    row = {
        "version": table.version,
        "format": FORMAT,
        "state": encode(table),
        "phase": table.phase,
        "changed_at": timezone.now(),
    }
    if before.version:
        saved = bool(SavedTable.objects.filter(code=table.code, version=before.version).update(**row))
    else:
        _, saved = SavedTable.objects.get_or_create(code=table.code, defaults=row)
    if not saved:
        return False
    if gone := sitters(before) - sitters(table):
        Sitter.objects.filter(table_id=table.code, key__in=gone).delete()
    Sitter.objects.bulk_create(
        Sitter(table_id=table.code, key=key) for key in sitters(table) - sitters(before)
    )
    if table.door.chat_from != before.door.chat_from:
        chat.erase(table.code)
    if ended := set(before.door.invited) - set(table.door.invited):
        invites_ended.send(Table, code=table.code, invitees=ended)
    for finished in step.finished:
        results.record(finished)
    if step.new_members or step.for_the_record:
        keeping_changed.send(Table, step=step)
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


def change_where_seated(user_id: int, command: Command) -> None:
    seats = Sitter.objects.filter(key=account_key(user_id), table__format__lte=FORMAT)
    for code in list(seats.values_list("table_id", flat=True)):
        change(code, command)


def change_where_known(user_id: int, command: Command) -> None:
    """Also where they only watch, knock or are remembered. It reads every table, so it is for rare events."""
    mentioned = Q(state__contains=f'"user_id":{user_id},') | Q(state__contains=f'"user_id":{user_id}}}')
    for code in list(SavedTable.objects.filter(mentioned, format__lte=FORMAT).values_list("code", flat=True)):
        change(code, command)


def _keys(identity: Identity) -> list[str]:
    account = [account_key(identity.user_id)] if identity.user_id else []
    return [browser_key(identity.browser), *account, *member_keys(identity)]


def has_seat(identity: Identity, code: str) -> bool:
    return Sitter.objects.filter(table_id=code, key__in=_keys(identity)).exists()


def unfinished_games(identity: Identity, most: int = 10) -> list[UnfinishedGame]:
    """The games in which this browser, account or member has a seat, latest first."""
    rows = SavedTable.objects.filter(
        code__in=Sitter.objects.filter(key__in=_keys(identity)).values("table"),
        phase__in=("playing", "round_over"),
        format__lte=FORMAT,
    ).order_by("-changed_at")[:most]
    games = []
    for row in rows:
        table = decode(row.format, row.state)
        names = table.robots | {person.seat or 0: person.name for person in table.seated()}
        by_seat = [names[seat] for seat in sorted(names)]
        games.append(UnfinishedGame(row.code, by_seat, table.current_game.round_number, row.changed_at))
    return games


def prune(batch: int = 200) -> bool:
    """Deletes some old tables that are not kept, and says whether there may be more."""
    old = SavedTable.objects.filter(changed_at__lt=clock.surely_past() - KEPT_FOR)
    old = old.exclude(state__contains='"kept":"')
    with transaction.atomic():
        codes = list(old.select_for_update(skip_locked=True).values_list("code", flat=True)[:batch])
        SavedTable.objects.filter(code__in=codes).delete()
    return len(codes) == batch
