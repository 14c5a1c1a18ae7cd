"""One prepared statement on a PostgreSQL connection of its own, run from the event loop.

It uses psycopg's libpq wrapper. A cursor adapts each value and sets up its waiting afresh for every
execution, which for a batch of moves comes to a fifth of their cost.
"""

import asyncio
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

import psycopg
from psycopg import errors, pq

from . import postgres

NAME = b"statement"
STATEMENT_SECONDS = 5
# For a database that has frozen, and so cannot enforce its own limit.
ANSWER_SECONDS = STATEMENT_SECONDS + 1


class Statement:
    """It takes texts and gives one column. After any error it is closed."""

    def __init__(self, link: psycopg.AsyncConnection[Any]) -> None:
        self.is_closed = False
        self._link = link
        self._libpq = link.pgconn
        self._loop = asyncio.get_running_loop()
        self._answer: asyncio.Future[list[pq.abc.PGresult]] | None = None
        self._results: list[pq.abc.PGresult] = []
        # A copy, since libpq closes its own without warning and the loop must be told first.
        self._wire = socket.socket(fileno=socket.dup(link.fileno()))
        self._loop.add_reader(self._wire.fileno(), self._read)

    @classmethod
    async def prepare(cls, sql: str, settings: str) -> Self:
        statement = cls(await psycopg.AsyncConnection.connect(autocommit=True, **postgres.parameters()))
        set_up = (
            f"SET statement_timeout = '{STATEMENT_SECONDS}s'; {settings}; PREPARE {NAME.decode()} AS {sql}"
        )
        await statement._ask(statement._libpq.send_query, set_up.encode())
        return statement

    async def run(self, values: Sequence[bytes]) -> list[bytes | None]:
        [result] = await self._ask(self._libpq.send_query_prepared, NAME, values)
        return [result.get_value(row, 0) for row in range(result.ntuples)]

    async def _ask(self, send: Any, *arguments: Any) -> list[pq.abc.PGresult]:
        self._answer = self._loop.create_future()
        timer = self._loop.call_later(ANSWER_SECONDS, self._give_up)
        try:
            send(*arguments)
            if self._libpq.flush():
                self._loop.add_writer(self._wire.fileno(), self._write_the_rest)
            return await self._answer
        except BaseException:
            self._close()
            raise
        finally:
            timer.cancel()

    def _write_the_rest(self) -> None:
        try:
            if not self._libpq.flush():
                self._loop.remove_writer(self._wire.fileno())
        except psycopg.Error as error:
            self._fail(error)

    def _read(self) -> None:
        try:
            self._libpq.consume_input()
            while not self._libpq.is_busy():
                # Only the end of the results says that the commit is done.
                if (result := self._libpq.get_result()) is None:
                    results, self._results = self._results, []
                    if results and self._answer and not self._answer.done():
                        self._answer.set_result(results)
                    return
                if result.status == pq.ExecStatus.FATAL_ERROR:
                    raise _error_in(result)
                self._results.append(result)
        except psycopg.Error as error:
            self._fail(error)

    def _give_up(self) -> None:
        self._fail(psycopg.OperationalError(f"no answer in {ANSWER_SECONDS} seconds"))

    def _fail(self, error: psycopg.Error) -> None:
        self._close()
        if self._answer and not self._answer.done():
            self._answer.set_exception(error)

    def _close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self._loop.remove_reader(self._wire.fileno())
            self._loop.remove_writer(self._wire.fileno())
            self._wire.close()
            self._libpq.finish()


def _error_in(result: pq.abc.PGresult) -> psycopg.Error:
    kind: type[psycopg.Error] = psycopg.OperationalError
    with suppress(KeyError):
        kind = errors.lookup((result.error_field(pq.DiagnosticField.SQLSTATE) or b"").decode())
    return kind(result.get_error_message())
