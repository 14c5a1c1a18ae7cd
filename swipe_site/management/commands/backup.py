import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from swipe_site.hosting.backups import damage, latest, own, saving


class Command(BaseCommand):
    help = (
        "Writes every account, result and table, and the secret key, to one file. The server may be running."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", default=".", help="a new file, a folder, or - for standard output"
        )
        parser.add_argument("--daily", action="store_true", help="the site's own backup, if one is due")

    def handle(self, *args: Any, file: str, daily: bool, **options: Any) -> None:
        try:
            if daily:
                own.make_daily()
            else:
                self._write(file)
        except OSError as error:
            raise CommandError(
                f"Could not write to {own.FOLDER if daily else file}: {error.strerror}."
            ) from error
        except Error as error:
            # Only the first line is kept, since PostgreSQL's details can quote a row.
            reason = str(error).partition("\n")[0]
            raise CommandError(f"The database could not be read: {reason}") from error

    def _write(self, file: str) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not text. Send it to a file, and give Docker -T.")
        # The rows of a file with only a broken index can still be saved.
        if found := damage.find():
            self.stderr.write(damage.explained(found))
            if found in (damage.MISSING, damage.EMPTY):
                raise CommandError("There is nothing to back up.")
        path = Path(file) / saving.dated_name("swipe") if Path(file).is_dir() else Path(file)
        with saving.snapshot():
            if file == "-":
                saving.save(sys.stdout.buffer)
                sys.stdout.buffer.flush()
            else:
                count = saving.save_as(path)
                self.stdout.write(f"Wrote {count:,} rows to {path}. It holds secrets: keep it private.")
        latest.note_made()
