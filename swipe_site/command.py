"""The `swipe` command: Django's management commands under the game's name."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError, connection


def load_settings() -> None:
    """Loads the settings. A bad one ends the program with a single sentence and no traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swipe_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def main() -> None:
    # Django must read these options before any setting is loaded.
    if not any(argument.startswith(("--settings", "--pythonpath")) for argument in sys.argv):
        load_settings()
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        from .hosting.backups import damage

        if "--traceback" in sys.argv:
            raise
        if connection.vendor == "sqlite" and (found := damage.find()):
            sys.exit(damage.explained(found))
        if not isinstance(error, OperationalError):
            raise
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "SWIPE_DATA_DIR"
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database could not be opened. Check {setting}: {reason}")
