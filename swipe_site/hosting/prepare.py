"""Makes whatever a server needs and does not have yet. Safe to run from many processes at once."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from ..settings.environment import DATA_DIR
from .backups import damage, schema

LOCK_FILE = DATA_DIR / "prepare.lock"
MIGRATION_LOCK = 0x5357495045


def prepare() -> None:
    with migration_lock():
        damage.refuse_an_unfit_database()
        is_behind = schema.is_behind()
    if is_behind:
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()
    collect_static()


def collect_static() -> None:
    with FileLock(LOCK_FILE):
        _collect_static()


@contextmanager
def migration_lock() -> Iterator[None]:
    """The file lock covers one machine; processes on several share only PostgreSQL."""
    with FileLock(LOCK_FILE):
        if connection.vendor != "postgresql":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _collect_static() -> None:
    root = Path(settings.STATIC_ROOT)
    done = root.with_suffix(".done")
    if not (done.exists() and root.is_dir()):
        call_command("collectstatic", interactive=False, verbosity=0)
    done.touch()
    # The build before stays, for pages that are open across the upgrade.
    builds = sorted(root.parent.glob("*.done"), key=lambda path: path.stat().st_mtime)
    for old in builds[:-2]:
        old.unlink()
        shutil.rmtree(old.with_suffix(""), ignore_errors=True)
