"""Runs blocking database work off the event loop.

Channels' own helper puts everything on one thread, where one slow query would stall every table.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# Longer than the drivers' own timeouts, for a database that hangs without refusing.
PATIENCE_SECONDS = 12


class Unavailable(Exception):
    """The database did not answer."""

    @classmethod
    def because(cls, error: Exception) -> "Unavailable":
        # Only the first line: PostgreSQL's details can quote a row, hidden cards and all.
        return cls(str(error).partition("\n")[0] or f"no answer in {PATIENCE_SECONDS} seconds")


class DatabaseThreads:
    def __init__(self, name: str, count: int, *, keep_connection: bool) -> None:
        self._threads = ThreadPoolExecutor(count, name)
        self._keep_connection = keep_connection

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def job() -> T:
            try:
                return work(*args, **kwargs)
            except Error as error:
                connection.close()
                raise Unavailable.because(error) from None
            finally:
                if not self._keep_connection and connection.vendor == "postgresql":
                    connection.close()

        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, job)
        except TimeoutError as error:
            raise Unavailable.because(error) from None


run = DatabaseThreads("database", 6, keep_connection=False).run
