"""Lets servers wait for a restore, which takes longer than a query's timeout. The restore holds a lock."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import psycopg
from django.db import Error, connection
from filelock import FileLock, Timeout

from . import postgres
from .outages import Unavailable

T = TypeVar("T")

ADVISORY_LOCK = 0x5357495046
POLL_SECONDS = 0.2

_watch: asyncio.Future[bool] | None = None
_restores_seen = 0


@contextmanager
def announced() -> Iterator[None]:
    """Holds the lock during a restore.

    It ends with its process, so a killed restore leaves nobody waiting.
    """
    if connection.vendor != "postgresql":
        with _lock_file():
            yield
        return
    with connection.wrap_database_errors:
        driver_connection = psycopg.connect(autocommit=True, **postgres.parameters())
    with driver_connection:
        driver_connection.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield


async def retry_after_restore(attempt: Callable[[], Awaitable[T]]) -> T:
    """Tries again after a restore that made the attempt fail."""
    while True:
        seen_before = _restores_seen
        try:
            return await attempt()
        except (Unavailable, Error, psycopg.Error):
            # The attempt may itself have waited for the restore to end, after its query had timed out.
            if not await wait_for_restore() and _restores_seen == seen_before:
                raise


async def wait_for_restore() -> bool:
    """Waits for a restore that is under way to end. Returns False at once if there is none."""
    global _watch
    if _watch is None or _watch.done():
        _watch = asyncio.ensure_future(_watch_the_lock())
    return await asyncio.shield(_watch)


async def _watch_the_lock() -> bool:
    global _restores_seen
    seen = False
    while await asyncio.to_thread(_is_under_way):
        seen = True
        await asyncio.sleep(POLL_SECONDS)
    _restores_seen += seen
    return seen


def _is_under_way() -> bool:
    try:
        if connection.vendor == "postgresql":
            with psycopg.connect(autocommit=True, **postgres.parameters()) as driver_connection:
                free = driver_connection.execute(
                    "SELECT pg_try_advisory_xact_lock_shared(%s)", [ADVISORY_LOCK]
                )
                return free.fetchone() == (False,)
        with _lock_file().acquire(blocking=False):
            return False
    except Timeout:
        return True
    except (psycopg.Error, OSError):
        return False


def _lock_file() -> FileLock:
    return FileLock(f"{connection.settings_dict['NAME']}.restore.lock")
