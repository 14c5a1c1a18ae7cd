"""Stores many tables' next versions at once. Each writer returns the codes of those that it stored."""

import asyncio
import time
from typing import Any

import psycopg
from django.db import connection, transaction
from django.utils import timezone

from game.table.state import Table
from realtime import outages, postgres, restores
from realtime.database import DatabaseThreads, Unavailable

from .format import FORMAT, encode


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
    """Writes through its own async connection.

    Django's connection would need a thread and would quote every state into the statement. Either costs about
    as much as the rest of a move.
    """

    # This separator cannot occur in a code, a number or JSON text.
    SEPARATOR = "\x1e"
    UPDATE = f"""
        UPDATE game_savedtable AS saved
        SET version = new.version, state = new.state, phase = new.phase, format = {FORMAT}, changed_at = now()
        FROM unnest(
            string_to_array(%s, '{SEPARATOR}'), string_to_array(%s, '{SEPARATOR}')::bigint[],
            string_to_array(%s, '{SEPARATOR}'), string_to_array(%s, '{SEPARATOR}')
        ) AS new (code, version, state, phase)
        WHERE saved.code = new.code AND saved.version = new.version - 1
        RETURNING saved.code
    """
    STATEMENT_SECONDS = 5
    # A plan made while there are few tables would go on reading all of them for every move.
    SETTINGS = f"""
        SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan;
        SET statement_timeout = '{STATEMENT_SECONDS}s'
    """

    def __init__(self) -> None:
        self._cursor: psycopg.AsyncCursor[Any] | None = None

    async def write(self, batch: list[Table]) -> set[str]:
        # The rows are sorted, so that two processes' batches cannot deadlock.
        rows = sorted([(table.code, str(table.version), encode(table), table.phase) for table in batch])
        columns = [self.SEPARATOR.join(column) for column in zip(*rows, strict=True)]
        return await restores.retry_after_restore(lambda: self._update_or_reconnect(columns))

    async def _update_or_reconnect(self, columns: list[str]) -> set[str]:
        if self._cursor:
            began = time.monotonic()
            try:
                return await self._update(columns)
            except Unavailable:
                # A prompt failure may only mean that the connection dates from before a restart.
                # The versions make a second try safe.
                if time.monotonic() - began > 1:
                    raise
        return await self._update(columns)

    async def _update(self, columns: list[str]) -> set[str]:
        try:
            if self._cursor is None:
                driver_connection = await psycopg.AsyncConnection.connect(
                    autocommit=True, **postgres.parameters()
                )
                self._cursor = driver_connection.cursor()
                await self._execute(self._cursor, self.SETTINGS)
            await self._execute(self._cursor, self.UPDATE, columns)
            return {code for (code,) in await self._cursor.fetchall()}
        except psycopg.Error as error:
            if cursor := self._cursor:
                self._cursor = None
                await cursor.connection.close()
            outages.raise_if_outage(error)
            raise

    async def _execute(
        self, cursor: psycopg.AsyncCursor[Any], sql: str, values: list[str] | None = None
    ) -> None:
        # A database that has frozen cannot enforce its own time limit.
        loop = asyncio.get_running_loop()
        timer = loop.call_later(self.STATEMENT_SECONDS + 1, postgres.hang_up, cursor.connection)
        try:
            await cursor.execute(sql, values)
        finally:
            timer.cancel()
