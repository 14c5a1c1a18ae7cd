"""This server process: its start, and the heartbeat that tells the others it is alive."""

from datetime import timedelta

from django.db.models.functions import Now

from . import bus, tasks
from .database import DatabaseThreads
from .models import Process

BEAT_SECONDS = 2

# A thread of its own, so that a crowd of joins cannot make this process look dead.
_thread = DatabaseThreads("heartbeat", 1, keep_connection=True)
_address = ""


def start(address: str) -> None:
    """Call on the event loop, once the port is ours."""
    global _address
    _address = address
    bus.start()
    tasks.start_chores()


def live_processes() -> set[str]:
    """Whoever had this process's port before it is dead, however fresh its heartbeat."""
    others = Process.objects.alive().exclude(address=_address)
    return {bus.PROCESS_ID, *others.values_list("id", flat=True)}


@tasks.every(BEAT_SECONDS)
async def heartbeat() -> None:
    await _thread.run(_beat)


def _beat() -> None:
    if not Process.objects.filter(id=bus.PROCESS_ID).update(seen_at=Now()):
        Process.objects.filter(address=_address).delete()
        Process.objects.filter(seen_at__lt=Now() - timedelta(days=1)).delete()
        Process.objects.create(id=bus.PROCESS_ID, address=_address, seen_at=Now())
