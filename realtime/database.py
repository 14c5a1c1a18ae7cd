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


class Unavailable(Exception):
    """The database did not answer."""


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
                # Only the first line: PostgreSQL's details can quote a row, hidden cards and all.
                raise Unavailable(str(error).partition("\n")[0]) from None
            finally:
                if not self._keep_connection and connection.vendor == "postgresql":
                    connection.close()

        return await asyncio.get_running_loop().run_in_executor(self._threads, job)


run = DatabaseThreads("database", 6, keep_connection=False).run
