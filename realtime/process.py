"""This server process: its start, and the heartbeat that tells the others it is alive."""

import time
from datetime import timedelta

from django.db.models.functions import Now

from . import bus, tasks
from .database import DatabaseThreads, Unavailable
from .models import SILENCE_MEANS_DEAD, Process

BEAT_SECONDS = 2

# A thread of its own, so that a crowd of joins cannot make this process look dead.
_thread = DatabaseThreads("heartbeat", 1, keep_connection=True)
_address = ""
_no_verdicts_until = 0.0


def start(address: str) -> None:
    """Call on the event loop, once the port is ours."""
    global _address
    _address = address
    bus.start()
    tasks.start_chores()


def dead_among(processes: set[str]) -> frozenset[str]:
    """Whoever had this process's port before it is dead, however fresh its heartbeat."""
    if time.monotonic() < _no_verdicts_until:
        return frozenset()
    alive = Process.objects.alive().filter(id__in=processes).exclude(address=_address)
    return frozenset(processes - {bus.PROCESS_ID, *alive.values_list("id", flat=True)})


@tasks.every(BEAT_SECONDS)
async def heartbeat() -> None:
    global _no_verdicts_until
    try:
        await _thread.run(_beat)
    except Unavailable:
        # While the database is down every heartbeat grows old, and the others need time to renew theirs.
        _no_verdicts_until = time.monotonic() + 2 * SILENCE_MEANS_DEAD.total_seconds()
        raise


def _beat() -> None:
    if not Process.objects.filter(id=bus.PROCESS_ID).update(seen_at=Now()):
        Process.objects.filter(address=_address).delete()
        Process.objects.filter(seen_at__lt=Now() - timedelta(days=1)).delete()
        Process.objects.create(id=bus.PROCESS_ID, address=_address, seen_at=Now())
