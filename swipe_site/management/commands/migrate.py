from contextlib import nullcontext
from typing import Any

from django.core.management import CommandError
from django.db import connection

from realtime import process, restores
from swipe_site.hosting.backups import damage, own, restoring, schema
from swipe_site.hosting.prepare import migration_lock

STILL_SERVING = (
    "An earlier release of Swipe is still running on this database, and could not use it after the upgrade. "
    "Stop that one, and start this one again. Nothing was changed."
)


class Command(schema.Migrate):
    help = "Backs the database up, then brings it up to date: wholly, or not at all."

    def execute(self, *args: Any, **options: Any) -> Any:
        if getattr(connection, "is_in_memory_db", bool)():
            return super().execute(*args, **options)
        with migration_lock():
            damage.refuse_an_unfit_database()
            only_looks = options["plan"] or options["check_unapplied"]
            if only_looks or not (options["app_label"] or schema.is_behind()):
                return super().execute(*args, **options)
            if is_an_upgrade := schema.is_swipes(schema.applied()):
                if process.is_any_serving():
                    raise CommandError(STILL_SERVING)
                self._back_up()
            # Django records a migration after committing it, and a kill in between would have it run twice.
            with restores.announced() if is_an_upgrade else nullcontext(), restoring.exclusive_transaction():
                return super().execute(*args, **options)

    def _back_up(self) -> None:
        try:
            path = own.make_before_upgrade()
        except OSError as error:
            raise CommandError(
                f"The database was not upgraded, because it could not first be backed up in {own.FOLDER}: "
                f"{error.strerror}. Nothing was changed."
            ) from error
        self.stdout.write(f"Upgrading the database. It is backed up in {path}")
        self.stdout.flush()
