"""Puts a backup in the database's place in one transaction, so that a failure leaves all as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import OperationalError, connection, transaction

from . import archive, schema

LOCK_ATTEMPTS = 5


@contextmanager
def exclusive_transaction() -> Iterator[None]:
    """A transaction that locks every table, so that running servers wait for it."""
    # SQLite can change tables only with foreign keys off, and can turn them off only outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql" and (tables := _tables()):
            _lock(tables)
        yield


def holds_data() -> bool:
    """Whether the database has data that a restore would replace. Raises if it is another program's."""
    if not _tables():
        return False
    migrations = schema.applied()
    if not schema.is_swipes(migrations):
        raise CommandError("That database has tables that are not Swipe's. Restore into an empty one.")
    if not schema.are_known(migrations):
        return True
    return schema.is_used(schema.models_after(migrations))


def drop_swipes_tables() -> None:
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    _execute(*(f"DROP TABLE {table} {cascade}" for table in _swipes_tables()))


def replace_with(file: IO[bytes], header: archive.Header) -> None:
    drop_swipes_tables()
    schema.build(header.migrations)
    models = schema.models_after(header.migrations)
    for rows in archive.batches(file):
        _insert(models[rows.model], rows)
    connection.check_constraints()
    _execute(*connection.ops.sequence_reset_sql(no_style(), list(models.values())))
    if schema.is_from_a_later_release():
        raise CommandError(archive.FROM_A_LATER_RELEASE)


def _insert(model: Any, rows: archive.Rows) -> None:
    """Inserts with plain SQL, since saving a model would stamp its rows with today's date."""
    fields = [model._meta.get_field(name) for name in rows.fields]
    columns = ", ".join(_quote(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    values = [
        [f.get_db_prep_save(f.to_python(value), connection) for f, value in zip(fields, row, strict=True)]
        for row in rows.values
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {_quote(model._meta.db_table)} ({columns}) VALUES ({places})", values
        )


def _lock(tables: list[str]) -> None:
    statement = f"LOCK TABLE {', '.join(tables)}"
    for _ in range(LOCK_ATTEMPTS - 1):
        # This can deadlock with a server that locks tables in another order, so it is retried.
        with suppress(OperationalError), transaction.atomic():
            _execute(statement)
            return
    _execute(statement)


def _tables() -> list[str]:
    return [_quote(name) for name in connection.introspection.table_names()]


def _swipes_tables() -> list[str]:
    """Leaves out any tables that another program keeps in this database, since no backup holds them."""
    migrations = schema.applied()
    own = {model._meta.db_table for model in schema.models_after(migrations).values()} | {"django_migrations"}
    # A later release's tables are known only by the names of its apps.
    later = () if schema.are_known(migrations) else tuple(f"{app}_" for app, _ in migrations)
    names = connection.introspection.table_names()
    return [_quote(name) for name in names if name in own or name.startswith(later)]


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)


def _execute(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
