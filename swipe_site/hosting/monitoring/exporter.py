"""Serves the metrics on a port of their own, so that no mistake in a proxy's paths can publish them."""

import asyncio
import time
from functools import cache

from django.conf import settings
from django.core.management import CommandError
from prometheus_client import Gauge, Histogram, Info, disable_created_metrics, start_http_server

from game.consumers.table import open_tables
from realtime import tasks
from realtime.metrics import SECONDS
from realtime.socket import open_by_address

LAG_SAMPLE_SECONDS = 0.25
LAG = Histogram("swipe_event_loop_lag_seconds", "How late the event loop ran a timer.", buckets=SECONDS)


@cache
def start() -> None:
    """Call before the chores start. It answers from a thread, so also while the event loop is stuck."""
    host, port = settings.SWIPE_METRICS_HOST, settings.SWIPE_METRICS_PORT
    if not port:
        return
    disable_created_metrics()  # type: ignore[no-untyped-call]
    Info("swipe_build", "The build that this process serves.").info({"build": settings.SWIPE_BUILD})
    Gauge("swipe_tables", "Tables with a socket on this process.").set_function(lambda: len(open_tables))
    Gauge("swipe_sockets", "Open sockets of every kind.").set_function(open_by_address.total)
    tasks.every(0)(_measure_lag)
    try:
        start_http_server(port, host)
    except OSError as error:
        raise CommandError(f"Could not serve metrics on {host}:{port}: {error}") from error


async def _measure_lag() -> None:
    due = time.monotonic() + LAG_SAMPLE_SECONDS
    await asyncio.sleep(LAG_SAMPLE_SECONDS)
    LAG.observe(max(0.0, time.monotonic() - due))
