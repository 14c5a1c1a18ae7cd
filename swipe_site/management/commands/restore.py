import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from realtime import restores
from swipe_site.hosting.backups import archive, damage, own, restoring, saving, schema
from swipe_site.hosting.prepare import migration_lock
from swipe_site.settings.environment import DATA_DIR, text
from swipe_site.settings.security import keep_secret_key


class Command(BaseCommand):
    help = "Loads a backup, from either kind of database and from this release or an earlier one."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="made by `swipe backup`, or - for standard input")
        add = parser.add_mutually_exclusive_group().add_argument
        add("--check", action="store_true", help="only say whether the file is sound")
        add("--replace", action="store_true", help="replace the site's data, keeping a backup of it")
        add("--discard", action="store_true", help="replace the site's data, keeping nothing")
        parser.add_argument(
            "--no-migrate", action="store_true", help="leave the data fit for the release that stored it"
        )

    def handle(
        self, *args: Any, file: str, check: bool, replace: bool, discard: bool, **options: Any
    ) -> None:
        try:
            with _opened(file) as source:
                header, count = archive.verify(source)
                if not schema.are_known(header.migrations):
                    raise CommandError(archive.FROM_A_LATER_RELEASE)
                contents = f"{count:,} rows from {header.made_at:%Y-%m-%d %H:%M} UTC"
                if check:
                    self.stdout.write(f"The backup is sound: {contents}.")
                    return
                with (
                    migration_lock(),
                    restores.announced(),
                    damage.set_aside() as aside,
                    restoring.exclusive_transaction(),
                ):
                    if restoring.holds_data() and not discard:
                        self._keep_what_is_there(may_replace=replace)
                    restoring.replace_with(source, header)
                    if not options["no_migrate"]:
                        call_command(schema.Migrate(), interactive=False, verbosity=0)
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}. Nothing was changed.") from error
        except Error as error:
            # Only the first line is kept, since PostgreSQL's details can quote a row.
            reason = str(error).partition("\n")[0]
            raise CommandError(f"The database refused, and nothing was changed: {reason}") from error
        keep_secret_key(header.secret_key)
        own.make_due()
        if aside:
            self.stdout.write(f"The damaged database is kept in {aside}.")
        self.stdout.write(f"Restored {contents}.")
        if header.secret_key != settings.SECRET_KEY:
            self.stdout.write(
                f"SECRET_KEY is not the backup's, so everyone must sign in again. To spare them that, set it "
                f"to the key now in {DATA_DIR / 'secret_key'}."
                if text("SECRET_KEY")
                else "The backup's secret key is in place. Restart any server that is running."
            )

    def _keep_what_is_there(self, *, may_replace: bool) -> None:
        if not may_replace:
            raise CommandError("This site has data already. Add --replace to put the backup in its place.")
        path = DATA_DIR / saving.dated_name("before-restore")
        try:
            saving.save_as(path)
        except saving.TooNew as error:
            raise CommandError(f"{error} Then restore with --discard in place of --replace.") from None
        self.stdout.write(f"What was there is kept in {path}.")


def _opened(name: str) -> IO[bytes]:
    """A backup is read twice, once to check it, and a pipe can be read only once."""
    if name != "-":
        return Path(name).open("rb")
    if sys.stdin.isatty():
        raise CommandError("Send the backup to standard input, and give Docker -T.")
    copy = tempfile.TemporaryFile(dir=DATA_DIR)  # noqa: SIM115
    shutil.copyfileobj(sys.stdin.buffer, copy)
    return copy
