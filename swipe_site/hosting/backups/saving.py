"""Copies the database as it stood at one moment, without holding up play."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from . import archive, schema

BATCH_ROWS = 500
DATE = "%Y%m%d-%H%M%S"


class TooNew(CommandError):
    pass


@contextmanager
def snapshot() -> Iterator[None]:
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # The usual IMMEDIATE would make every move wait for the backup.
    sqlite: Any = connection
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite.transaction_mode = usual


def save(file: IO[bytes]) -> int:
    """Call inside a transaction. Returns the number of rows."""
    migrations = schema.applied()
    if not schema.is_swipes(migrations):
        raise CommandError(
            f"{connection.settings_dict['NAME']} holds no Swipe site. Check SWIPE_DATA_DIR and DATABASE_URL."
        )
    if not schema.are_known(migrations):
        raise TooNew("A later release of Swipe has used this database. Back it up with that release.")
    header = archive.Header(archive.FORMAT, timezone.now(), settings.SECRET_KEY, migrations)
    return archive.write(file, header, _batches(schema.models_after(migrations)))


def save_as(path: Path) -> int:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            count = save(file)
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    return count


def dated_name(start: str) -> str:
    return f"{start}-{timezone.now():{DATE}}.backup"


def _batches(models: dict[str, Any]) -> Iterator[archive.Rows]:
    for label, model in models.items():
        fields = [field.attname for field in model._meta.local_concrete_fields if not field.generated]
        rows = model._base_manager.order_by().values_list(*fields).iterator(BATCH_ROWS)
        while batch := list(islice(rows, BATCH_ROWS)):
            yield archive.Rows(label, fields, batch)
