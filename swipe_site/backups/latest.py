"""When the last backup was made, for Site check. It is a file, so that a restore does not turn it back."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from django.utils import timezone

from swipe_site.settings.environment import DATA_DIR

FILE = DATA_DIR / "last_backup.json"


class Latest(msgspec.Struct):
    made_at: datetime
    path: str
    """Empty for one that went to a browser or a pipe."""


def note(path: Path | None) -> None:
    # A backup is most needed when this disk is full.
    with suppress(OSError):
        FILE.write_bytes(msgspec.json.encode(Latest(timezone.now(), str(path.resolve()) if path else "")))


def read() -> Latest | None:
    try:
        return msgspec.json.decode(FILE.read_bytes(), type=Latest)
    except (OSError, msgspec.MsgspecError):
        return None
