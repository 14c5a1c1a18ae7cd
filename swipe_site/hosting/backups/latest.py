"""Records when a backup last left this machine, for Site check. It is in a file, so a restore keeps it.

The admin has to confirm it, since a browser downloads a whole file before asking whether to save it.
"""

from contextlib import suppress
from datetime import datetime

import msgspec
from django.utils import timezone

from swipe_site.settings.environment import DATA_DIR

FILE = DATA_DIR / "last_backup.json"


class Copies(msgspec.Struct):
    made_at: datetime | None = None
    """When a backup was last downloaded, or written by `swipe backup`."""
    left_at: datetime | None = None
    """When the last backup that the admin confirmed having elsewhere was made."""


def note_made() -> None:
    _write(Copies(timezone.now(), read().left_at))


def note_kept_elsewhere() -> None:
    made_at = read().made_at
    _write(Copies(made_at, made_at))


def read() -> Copies:
    try:
        return msgspec.json.decode(FILE.read_bytes(), type=Copies)
    except (OSError, msgspec.MsgspecError):
        return Copies()


def _write(copies: Copies) -> None:
    # A backup is most needed when this disk is full.
    with suppress(OSError):
        FILE.write_bytes(msgspec.json.encode(copies))
