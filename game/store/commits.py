"""Commits steps from the event loop.

Most steps change one row and nothing else. Those that arrive while a commit is under way share the
next one, so a busy server pays for one round trip and one disk flush per batch.
"""

import asyncio

from django.db import Error, connection, transaction
from django.utils import timezone

from game.table.state import Table
from game.table.step import Step
from realtime import database, tasks

from . import tables
from .format import FORMAT, encode

_UPDATE_ALL = f"""
    UPDATE game_savedtable AS saved
    SET version = new.version, state = new.state, phase = new.phase, format = {FORMAT}, changed_at = now()
    FROM unnest(%s::text[], %s::bigint[], %s::text[], %s::text[]) AS new (code, version, state, phase)
    WHERE saved.code = new.code AND saved.version = new.version - 1
    RETURNING saved.code
"""
_UPDATE_ONE = f"""
    UPDATE game_savedtable SET version = %s, state = %s, phase = %s, format = {FORMAT}, changed_at = %s
    WHERE code = %s AND version = %s
"""

_writer = database.DatabaseThreads("commits", 1, keep_connection=True)
_waiting: list[tuple[Table, asyncio.Future[bool]]] = []
_writing = False


async def commit(before: Table, step: Step) -> bool:
    """True once the step is on disk; False if the table was changed elsewhere. Raises Unavailable."""
    global _writing
    if step.finished or not before.version or tables.sitters(before) != tables.sitters(step.table):
        return await database.run(tables.save, before, step)
    done = asyncio.get_running_loop().create_future()
    _waiting.append((step.table, done))
    if not _writing:
        _writing = True
        tasks.spawn(_write_waiting())
    return bool(await done)


async def _write_waiting() -> None:
    global _writing
    try:
        while _waiting:
            batch = _waiting.copy()
            _waiting.clear()
            await _write_batch(batch)
    finally:
        _writing = False


async def _write_batch(batch: list[tuple[Table, asyncio.Future[bool]]]) -> None:
    saved: set[str] | Exception
    try:
        # In order, so that two processes' batches cannot deadlock.
        saved = await _writer.run(_write, sorted((table for table, _ in batch), key=lambda table: table.code))
    except Exception as error:
        saved = error
    for table, done in batch:
        if done.cancelled():
            continue
        if isinstance(saved, Exception):
            done.set_exception(saved)
        else:
            done.set_result(table.code in saved)


def _write(batch: list[Table]) -> set[str]:
    if connection.vendor != "postgresql":
        return _update_each(batch)
    if connection.connection is not None:
        try:
            return _update_all(batch)
        except Error:
            # The kept connection may date from before a restart. The version makes a retry safe.
            connection.close()
    return _update_all(batch)


def _update_all(batch: list[Table]) -> set[str]:
    rows = ((table.code, table.version, encode(table), table.phase) for table in batch)
    with connection.cursor() as cursor:
        cursor.execute(_UPDATE_ALL, [list(column) for column in zip(*rows, strict=True)])
        return {code for (code,) in cursor.fetchall()}


def _update_each(batch: list[Table]) -> set[str]:
    saved = set()
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with transaction.atomic(), connection.cursor() as cursor:
        for table in batch:
            cursor.execute(
                _UPDATE_ONE, [table.version, encode(table), table.phase, now, table.code, table.version - 1]
            )
            if cursor.rowcount:
                saved.add(table.code)
    return saved
