"""Gives a time that has certainly passed, for deleting old data.

A computer can start with its clock months ahead, and pruning by that clock would delete too much.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from django.conf import settings
from django.db.models import Max
from django.utils import timezone
from filelock import FileLock

from .bus import PROCESS_ID
from .models import Process

BELIEVED_AFTER = timedelta(days=3)


class Readings(msgspec.Struct):
    believed: datetime
    on_trial: datetime
    """A later reading. It is believed once the clock has run on for BELIEVED_AFTER without being set back."""


def surely_past() -> datetime:
    """A time some days behind the clock, except on a new site. It blocks, so call it from a thread."""
    now, path = timezone.now(), Path(settings.SWIPE_CLOCK_FILE)
    with FileLock(f"{path}.lock"):
        try:
            before = msgspec.json.decode(path.read_bytes(), type=Readings)
        except (FileNotFoundError, msgspec.DecodeError):
            before = None
        readings = _moved_on(before, now) if before else Readings(min(_last_ran() or now, now), now)
        if readings != before:
            # A full disk must not stop pruning, which is what frees space.
            with suppress(OSError):
                path.write_bytes(msgspec.json.encode(readings))
    return min(readings.believed, now)


def _moved_on(readings: Readings, now: datetime) -> Readings:
    if now - readings.on_trial >= BELIEVED_AFTER:
        return Readings(readings.on_trial, now)
    return Readings(min(readings.believed, now), min(readings.on_trial, now))


def _last_ran() -> datetime | None:
    latest: datetime | None = Process.objects.exclude(id=PROCESS_ID).aggregate(at=Max("seen_at"))["at"]
    return latest
