"""Commits steps from the event loop.

Most steps change one row and nothing else. Those that arrive close together share a
commit, so a busy server pays for one round trip and one disk flush per batch.
"""

import asyncio

from django.db import connection

from game.table.state import Table
from game.table.step import Step
from realtime import database, outages, tasks

from . import tables
from .batches import PostgresWriter, SqliteWriter

Waiting = tuple[Table, asyncio.Future[bool]]

# The next batch waits this long for each step in the last one, so only a busy server's moves wait at all.
PAUSE_FOR_EACH_STEP = 0.012
LONGEST_PAUSE = 0.04
# Longer batches than this save little more, so a server that fills them waits less.
ENOUGH_STEPS = 6

_writer = PostgresWriter() if connection.vendor == "postgresql" else SqliteWriter()
_waiting: list[Waiting] = []
_writing = False
_between_pauses = asyncio.Event()
_between_pauses.set()


async def wait_for_next_batch() -> None:
    """Call before reading a frame or working out a step. They cost less in a row than with sleeps between."""
    await _between_pauses.wait()


async def commit(before: Table, step: Step) -> bool:
    """True once the step is on disk; False if the table was changed elsewhere. Raises Unavailable."""
    global _writing
    if tables.changes_other_rows(before, step):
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
            if batch := _take_batch():
                _pause(pause_after(len(batch)))
                await _write_batch(batch)
    finally:
        _writing = False


def pause_after(steps: int) -> float:
    return min(PAUSE_FOR_EACH_STEP * steps, LONGEST_PAUSE, LONGEST_PAUSE * ENOUGH_STEPS / steps)


def _pause(seconds: float) -> None:
    if _between_pauses.is_set():
        _between_pauses.clear()
        asyncio.get_running_loop().call_later(seconds, _between_pauses.set)


def _take_batch() -> list[Waiting]:
    """Takes at most one step for each table, since the writer reports success by table code."""
    batch: dict[str, Waiting] = {}
    later = []
    for table, done in _waiting:
        if done.cancelled():
            continue
        if table.code in batch:
            later.append((table, done))
        else:
            batch[table.code] = table, done
    _waiting[:] = later
    return list(batch.values())


async def _write_batch(batch: list[Waiting]) -> None:
    saved: set[str] | Exception
    try:
        saved = await _writer.write([table for table, _ in batch])
        outages.note_stored()
    except Exception as error:
        if len(batch) > 1 and not isinstance(error, database.Unavailable):
            # A bug in one table's step must not fail the others.
            for waiting in batch:
                await _write_batch([waiting])
            return
        saved = error
    for table, done in batch:
        if done.cancelled():
            continue
        if isinstance(saved, Exception):
            done.set_exception(saved)
        else:
            done.set_result(table.code in saved)
