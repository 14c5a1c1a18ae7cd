"""The connections of the pool that pages use on PostgreSQL."""

from typing import Any

import psycopg
from django.db import connection


class PooledConnection(psycopg.Connection[Any]):
    """A connection that replaces the whole pool when it is found dead.

    A restart of the database kills every connection. The pool would back off longer after finding each one,
    and a page would time out. Django 5.2 does not let us give the pool our own check, so this overrides
    `execute`, which only the pool's check calls.
    """

    def execute(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().execute(*args, **kwargs)
        except psycopg.OperationalError:
            if self.broken and (pool := getattr(connection, "pool", None)):
                pool.drain()
            raise
