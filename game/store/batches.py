"""Stores many tables' next versions at once. Each writer returns the codes of those that it stored."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import connection, transaction
from django.utils import timezone

from game.table.state import Table
from realtime import outages, postgres, restores
from realtime.database import DatabaseThreads, Unavailable

from .format import FORMAT, encode

STATEMENT_SECONDS = 5


class SqliteWriter:
    UPDATE = f"""
        UPDATE game_savedtable SET version = %s, state = %s, phase = %s, format = {FORMAT}, changed_at = %s
        WHERE code = %s AND version = %s
    """

    def __init__(self) -> None:
        self._thread = DatabaseThreads("commits", 1)

    async def write(self, batch: list[Table]) -> set[str]:
        return await self._thread.run(self._update, batch)

    def _update(self, batch: list[Table]) -> set[str]:
        saved = set()
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with transaction.atomic(), connection.cursor() as cursor:
            for table in batch:
                row = (table.version, encode(table), table.phase, now, table.code, table.version - 1)
                cursor.execute(self.UPDATE, row)
                if cursor.rowcount:
                    saved.add(table.code)
        return saved


class PostgresWriter:
    """Has a connection of its own on the event loop. Django's would need a thread, and would quote every
    state into the statement; either costs about as much as the rest of a move."""

    UPDATE = f"""
        UPDATE game_savedtable AS saved
        SET version = new.version, state = new.state, phase = new.phase, format = {FORMAT}, changed_at = now()
        FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::text[]) AS new (code, version, state, phase)
        WHERE saved.code = new.code AND saved.version = new.version - 1
        RETURNING saved.code
    """

    def __init__(self) -> None:
        self._connection: psycopg.AsyncConnection[Any] | None = None

    async def write(self, batch: list[Table]) -> set[str]:
        # In order, so that two processes' batches cannot deadlock.
        rows = sorted((table.code, table.version, encode(table), table.phase) for table in batch)
        columns = [list(column) for column in zip(*rows, strict=True)]
        return await restores.outlast(lambda: self._update_or_reconnect(columns))

    async def _update_or_reconnect(self, columns: list[list[Any]]) -> set[str]:
        if self._connection:
            began = time.monotonic()
            try:
                return await self._update(columns)
            except Unavailable:
                # A prompt failure may only mean that the connection dates from before a restart.
                # The versions make a second try safe.
                if time.monotonic() - began > 1:
                    raise
        return await self._update(columns)

    async def _update(self, columns: list[list[Any]]) -> set[str]:
        try:
            self._connection = self._connection or await self._connect()
            with _hanging_up_when_late(self._connection):
                cursor = await self._connection.execute(self.UPDATE, columns, prepare=True)
                return {code for (code,) in await cursor.fetchall()}
        except psycopg.Error as error:
            broken, self._connection = self._connection, None
            if broken:
                await broken.close()
            outages.raise_if_outage(error)
            raise

    async def _connect(self) -> psycopg.AsyncConnection[Any]:
        fresh = await psycopg.AsyncConnection.connect(autocommit=True, **postgres.parameters())
        with _hanging_up_when_late(fresh):
            await fresh.execute(
                f"SET statement_timeout = '{STATEMENT_SECONDS}s';"
                # A plan made while there are few tables would go on reading all of them for every move.
                "SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan"
            )
        return fresh


@contextmanager
def _hanging_up_when_late(link: psycopg.AsyncConnection[Any]) -> Iterator[None]:
    timer = asyncio.get_running_loop().call_later(STATEMENT_SECONDS + 1, postgres.hang_up, link)
    try:
        yield
    finally:
        timer.cancel()
