"""This server process: its start, and the heartbeat that tells the others it is alive."""

import os
import socket
import time
import uuid
from datetime import timedelta

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Max
from django.db.models.functions import Now

from . import bus, clock, tasks
from .database import DatabaseThreads
from .models import SILENCE_MEANS_DEAD, Process

BEAT_SECONDS = 2
ROWS_KEPT = timedelta(days=1)

# The heartbeat has its own thread, so that a crowd of joins cannot make this process look dead.
_thread = DatabaseThreads("heartbeat", 1)
_loaded_by = os.getpid()
_address = ""
_assume_alive_until = 0.0
_stopping = False
_missed_beat = False
_has_a_row = False


def own_the_port(host: str, port: int) -> None:
    """Call before `start`, if no other process can be sharing the port."""
    global _address
    _address = f"{_machine()}/{host}:{port}"


def start() -> None:
    """Call on the event loop."""
    global _address
    if os.getpid() != _loaded_by:
        raise ImproperlyConfigured("Each worker must load Swipe itself, or they would share one identity.")
    _address = _address or f"{_machine()}/{bus.PROCESS_ID}"
    bus.start()
    tasks.start_chores()


def port_served_here() -> tuple[str, int] | None:
    """Where a running `swipe serve` on this machine listens, for a command to tell its host."""
    neighbours = Process.objects.alive().filter(address__startswith=f"{socket.gethostname()}/")
    for address in neighbours.order_by("-seen_at").values_list("address", flat=True):
        host, _, port = address.rpartition("/")[2].rpartition(":")
        if host:
            return host, int(port)
    return None


def is_any_serving() -> bool:
    """Whether a server is using the database. It blocks for up to two beats, if one has only just stopped."""
    last, deadline = _last_beat(), time.monotonic() + 2 * BEAT_SECONDS
    lately = Process.objects.filter(seen_at__gt=Now() - timedelta(seconds=2 * BEAT_SECONDS))
    while time.monotonic() < deadline and lately.exists():
        time.sleep(0.1)
        if _last_beat() != last:
            return True
    return False


def _last_beat() -> object:
    return Process.objects.aggregate(at=Max("seen_at"))["at"]


def _machine() -> str:
    return f"{socket.gethostname()}/{uuid.getnode():x}"


def begin_stopping() -> None:
    global _stopping
    _stopping = True


def is_stopping() -> bool:
    """Whether the sockets that close now are being closed by this process's shutdown."""
    return _stopping


def missed_its_beat() -> bool:
    """Whether the last heartbeat failed. It is a write, so this also shows a read-only database."""
    return _missed_beat


def dead_among(processes: set[str]) -> dict[str, float]:
    """The dead ones, each with a time by which it had surely died."""
    if time.monotonic() < _assume_alive_until:
        return {}
    now = time.time()
    dead = dict.fromkeys(processes - {bus.PROCESS_ID}, now - ROWS_KEPT.total_seconds())
    rows = Process.objects.filter(id__in=dead).annotate(now=Now())
    for id, address, seen_at, database_now in rows.values_list("id", "address", "seen_at", "now"):
        overdue = (database_now - seen_at - SILENCE_MEANS_DEAD).total_seconds()
        # A process that had this one's port must be dead, however recent its heartbeat.
        if overdue >= 0 or address == _address:
            dead[id] = now - max(0, overdue)
        else:
            del dead[id]
    return dead


async def make_known() -> None:
    """Call before storing this process's id. One that has no row is taken to have died long ago."""
    if not _has_a_row:
        await _thread.run(_beat)


@tasks.every(BEAT_SECONDS)
async def heartbeat() -> None:
    global _assume_alive_until, _missed_beat
    began = time.monotonic()
    try:
        await _thread.run(_beat)
        _missed_beat = False
    except Exception:
        _missed_beat = True
        raise
    finally:
        # While the database is down or being restored every heartbeat grows old, and the others need
        # time to renew theirs.
        if _missed_beat or time.monotonic() - began > BEAT_SECONDS:
            _assume_alive_until = time.monotonic() + 2 * SILENCE_MEANS_DEAD.total_seconds()


def _beat() -> None:
    global _has_a_row
    # After the clock is set back, a dead process would seem alive until it had caught up.
    Process.objects.filter(seen_at__gt=Now() + SILENCE_MEANS_DEAD).update(seen_at=Now())
    if not Process.objects.filter(id=bus.PROCESS_ID).update(seen_at=Now()):
        Process.objects.alive().filter(address=_address).update(seen_at=Now() - SILENCE_MEANS_DEAD)
        Process.objects.filter(seen_at__lt=clock.surely_past() - ROWS_KEPT).delete()
        Process.objects.create(id=bus.PROCESS_ID, address=_address, seen_at=Now())
    _has_a_row = True
