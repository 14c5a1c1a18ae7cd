"""Tells a database outage apart from a bug in a query."""

import sqlite3
import time

import psycopg
from psycopg import errors

# How long a refused write counts against /healthz, unless a move is stored meanwhile.
REMEMBERED_SECONDS = 10

_SQLITE_STORAGE = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CORRUPT}
_SQLITE_TEMPORARY = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_NOMEM),
}
_POSTGRES_STORAGE = (
    *(errors.DiskFull, errors.IoError, errors.ReadOnlySqlTransaction),
    *(errors.DataCorrupted, errors.IndexCorrupted),
)
HALTED = "The database is damaged, or a later release has used it. The server's log says what to do."

_refusing_until = 0.0
_halted = False


class Unavailable(Exception):
    """The database did not answer, or could not store."""


def raise_if_outage(error: Exception) -> None:
    """Raises Unavailable for an outage.

    Returns for a bug, which the caller should raise with its traceback.
    """
    global _refusing_until
    # Django wraps the driver's error in one of its own.
    cause = error if isinstance(error, psycopg.Error) else error.__cause__
    sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if sqlite_code in _SQLITE_STORAGE or isinstance(cause, _POSTGRES_STORAGE):
        _refusing_until = time.monotonic() + REMEMBERED_SECONDS
    elif sqlite_code not in _SQLITE_TEMPORARY and not _is_temporary_on_postgres(cause):
        return
    # Only the first line is kept, since PostgreSQL's details can quote a row with hidden cards.
    raise Unavailable(str(error).partition("\n")[0]) from None


def _is_temporary_on_postgres(error: BaseException | None) -> bool:
    # psycopg counts a value that is too large for an index as operational too.
    is_operational = isinstance(error, psycopg.OperationalError | psycopg.InterfaceError)
    return is_operational and not isinstance(error, errors.ProgramLimitExceeded)


def refuses_writes() -> bool:
    """Whether a write has failed lately. A full disk may have room for a heartbeat but not for a move."""
    return time.monotonic() < _refusing_until


def halt(on: bool) -> None:
    """Stops or resumes all use of the database.

    Moves stored in a damaged one would be lost at its restore.
    """
    global _halted
    _halted = on


def is_halted() -> bool:
    return _halted


def note_stored() -> None:
    global _refusing_until
    _refusing_until = 0.0
