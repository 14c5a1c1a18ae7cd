"""The `swipe` command: Django's management commands under the game's name."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swipe_site.settings")
    execute_from_command_line(sys.argv)
