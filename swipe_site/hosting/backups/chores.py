"""What a server does for its database by itself: the daily backup, and a watch for damage."""

import asyncio
import logging
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection

from realtime import database, outages, tasks
from swipe_site.hosting.sharing import children

from . import damage, own, schema

logger = logging.getLogger(__name__)

RETRY_SECONDS = 3600
# A check for damage reads the whole file, so the next one waits this many times as long as it took.
REST_PER_CHECK = 100

failure = ""
"""Why this process's last try at the daily backup failed."""
_is_checked = False


def back_up_before_serving() -> None:
    """Makes the daily backup at start, before any chore can prune. Call it after checking the database."""
    global _is_checked
    _is_checked = True
    try:
        call_command("backup", daily=True)
    except CommandError as error:
        _note(str(error))


@tasks.every(60)
async def back_up_daily() -> None:
    if not settings.SWIPE_BACKS_UP_WHILE_SERVING:
        return
    if not own.is_due():
        _note("")
    elif not outages.is_halted() and await database.run(schema.is_used):
        _note(await _in_another_process())
        if failure:
            await asyncio.sleep(RETRY_SECONDS)


async def _in_another_process() -> str:
    """Runs the backup in a child process. In a thread, a large one would slow moves for minutes."""
    child = children.start_swipe(["backup", "--daily"], {}, stderr=subprocess.PIPE)
    try:
        _, said = await asyncio.to_thread(child.communicate)
    finally:
        child.kill()
    last_line = said.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("CommandError: ")
    return (last_line or "It was stopped.") if child.returncode else ""


def _note(reason: str) -> None:
    global failure
    failure = reason
    if reason:
        logger.error("The daily backup failed. %s", reason)


def check_before_serving() -> None:
    """Checks the database, unless `swipe serve` already has.

    It blocks, and may be called on the event loop.
    """
    if not _is_checked:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(_check).result()


@tasks.every(5)
async def watch_for_damage() -> None:
    began = time.monotonic()
    found = await asyncio.to_thread(damage.find) if connection.vendor == "sqlite" else ""
    if found and outages.is_halted():
        return
    if found or outages.is_halted():
        await asyncio.to_thread(_check)
    if not outages.is_halted():
        await asyncio.sleep(REST_PER_CHECK * (time.monotonic() - began))


def _check() -> None:
    try:
        # An outage does not show whether the database is damaged.
        with suppress(Error):
            damage.refuse_an_unfit_database()
            if outages.is_halted():
                logger.warning("The database is sound again")
            outages.halt(False)
    except damage.Unfit as error:
        if not outages.is_halted():
            outages.halt(True)
            # This is printed, since the log would join its lines into one.
            print(error, file=sys.stderr, flush=True)
    finally:
        connection.close()
