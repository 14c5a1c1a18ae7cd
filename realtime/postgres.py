"""Connections to PostgreSQL outside Django's pool, which belongs to pages."""

import socket
from contextlib import suppress
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections


def parameters() -> dict[str, Any]:
    """For connecting with psycopg itself."""
    for_django_only = ("cursor_factory", "context", "prepare_threshold")
    djangos = connection.get_connection_params()
    return {name: value for name, value in djangos.items() if name not in for_django_only}


def leave_the_pool() -> None:
    """Gives the calling thread a lasting connection of its own."""
    if connection.vendor == "postgresql":
        own = connections[DEFAULT_DB_ALIAS].copy()
        own.settings_dict["OPTIONS"].pop("pool", None)
        own.settings_dict["CONN_MAX_AGE"] = None
        connections[DEFAULT_DB_ALIAS] = own


def hang_up(driver_connection: psycopg.BaseConnection[Any]) -> None:
    """Cuts the connection to a frozen database. Cancelling the query would wait for the database's answer."""
    with (
        suppress(OSError, psycopg.Error),
        socket.socket(fileno=socket.dup(driver_connection.fileno())) as wire,
    ):
        wire.shutdown(socket.SHUT_RDWR)
