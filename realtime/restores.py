"""A restore keeps the database for longer than a move would wait. It holds a lock that tells servers so."""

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
LOOK_SECONDS = 0.2

_watch: asyncio.Future[bool] | None = None
_restores_seen = 0


@contextmanager
def announced() -> Iterator[None]:
    """The lock goes with its process, so a restore that is killed leaves nobody waiting."""
    if connection.vendor != "postgresql":
        with _lock_file():
            yield
        return
    with connection.wrap_database_errors:
        link = psycopg.connect(autocommit=True, **postgres.parameters())
    with link:
        link.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield


async def outlast(attempt: Callable[[], Awaitable[T]]) -> T:
    """Tries again after a restore that made the attempt fail."""
    while True:
        seen_before = _restores_seen
        try:
            return await attempt()
        except (Unavailable, Error, psycopg.Error):
            # The attempt may itself have waited for the restore to end, after its query had timed out.
            if not await waited_for_one() and _restores_seen == seen_before:
                raise


async def waited_for_one() -> bool:
    """False if none is under way. Otherwise True, once it has ended."""
    global _watch
    if _watch is None or _watch.done():
        _watch = asyncio.ensure_future(_watch_the_lock())
    return await asyncio.shield(_watch)


async def _watch_the_lock() -> bool:
    global _restores_seen
    seen = False
    while await asyncio.to_thread(_is_under_way):
        seen = True
        await asyncio.sleep(LOOK_SECONDS)
    _restores_seen += seen
    return seen


def _is_under_way() -> bool:
    try:
        if connection.vendor == "postgresql":
            with psycopg.connect(autocommit=True, **postgres.parameters()) as link:
                free = link.execute("SELECT pg_try_advisory_xact_lock_shared(%s)", [ADVISORY_LOCK])
                return free.fetchone() == (False,)
        with _lock_file().acquire(blocking=False):
            return False
    except Timeout:
        return True
    except (psycopg.Error, OSError):
        return False


def _lock_file() -> FileLock:
    return FileLock(f"{connection.settings_dict['NAME']}.restore.lock")
