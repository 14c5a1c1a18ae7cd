"""Runs blocking database work off the event loop, on threads and connections that no page can take.

Channels' own helper puts everything on one thread, where one slow query would stall every table.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, Error, connections

from . import outages, postgres, restores
from .outages import Unavailable as Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# This is longer than the drivers' own timeouts, and catches a database that hangs.
PATIENCE_SECONDS = 12

_opened = threading.local()


class DatabaseThreads:
    def __init__(self, name: str, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, name, initializer=postgres.leave_the_pool)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises Unavailable for an outage. Any other error is a bug, and comes as it was raised."""
        return await restores.retry_after_restore(lambda: self._attempt(lambda: work(*args, **kwargs)))

    async def _attempt(self, work: Callable[[], T]) -> T:
        if outages.is_halted():
            raise Unavailable(outages.HALTED)
        in_use: list[Any] = []

        def job() -> T:
            in_use.append(connection := connections[DEFAULT_DB_ALIAS])
            try:
                if connection.vendor == "postgresql":
                    # The database may have restarted since this thread's last job.
                    connection.close_if_unusable_or_obsolete()
                else:
                    _reconnect_if_file_replaced(connection)
                return work()
            except Error as error:
                connection.close()
                outages.raise_if_outage(error)
                raise
            finally:
                in_use.clear()

        result = asyncio.get_running_loop().run_in_executor(self._threads, job)
        try:
            while not result.done():
                await asyncio.wait([result], timeout=PATIENCE_SECONDS)
                if not (result.done() or await restores.wait_for_restore() or result.done()):
                    _cut_connections(in_use)
                    raise Unavailable(f"no answer in {PATIENCE_SECONDS} seconds")
            return result.result()
        finally:
            result.cancel()


def _reconnect_if_file_replaced(connection: Any) -> None:
    """Reconnects if a restore has replaced the database file, or SQLite would keep writing to the old one."""
    try:
        inode = Path(connection.settings_dict["NAME"]).stat().st_ino
    except OSError:
        inode = None
    if inode != getattr(_opened, "inode", inode):
        connection.close()
    _opened.inode = inode


def _cut_connections(in_use: list[Any]) -> None:
    for connection in in_use[:]:
        if connection.vendor == "postgresql" and (driver_connection := connection.connection):
            postgres.hang_up(driver_connection)


run = DatabaseThreads("database", 5).run
