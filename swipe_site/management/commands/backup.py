import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from swipe_site.backups import latest, saving


class Command(BaseCommand):
    help = (
        "Writes every account, result and table, and the secret key, to one file. The server may be running."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", default=".", help="a new file, a folder, or - for standard output"
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not text. Send it to a file, and give Docker -T.")
        path = Path(file) / saving.dated_name("swipe") if Path(file).is_dir() else Path(file)
        try:
            with saving.snapshot():
                if file == "-":
                    saving.save(sys.stdout.buffer)
                    sys.stdout.buffer.flush()
                else:
                    count = saving.save_as(path)
                    self.stdout.write(f"Wrote {count:,} rows to {path}. It holds secrets: keep it private.")
            latest.note(None if file == "-" else path)
        except OSError as error:
            raise CommandError(f"Could not write {path}: {error.strerror}.") from error
        except Error as error:
            raise CommandError(f"The database could not be read: {error}") from error
