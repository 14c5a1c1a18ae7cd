"""The connections of the pool that pages use on PostgreSQL."""

from typing import Any

import psycopg
from django.db import connection


class PooledConnection(psycopg.Connection[Any]):
    """When one is found dead, the whole pool is replaced.

    A restart of the database kills them all. The pool would sleep longer after finding each one, and
    a page would run out of time. Django 5.2 lets us give the pool no check of our own, but its check
    calls `execute`, where Django's queries use cursors.
    """

    def execute(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().execute(*args, **kwargs)
        except psycopg.OperationalError:
            if self.broken and (pool := getattr(connection, "pool", None)):
                pool.drain()
            raise
