"""Background work on the event loop."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

from . import outages
from .database import Unavailable

logger = logging.getLogger(__name__)
Chore = TypeVar("Chore", bound=Callable[[], Awaitable[None]])

T = TypeVar("T")
SLICE = 100
QUIET_SECONDS = 0.05

# The loop itself holds tasks only weakly.
_running: set[asyncio.Task[None]] = set()
_endless: set[asyncio.Task[None]] = set()
_chores: list[tuple[float, Callable[[], Awaitable[None]]]] = []


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a task that outlives, and inherits nothing from, the request or socket that asked."""
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def keep_running(work: Coroutine[Any, Any, None]) -> None:
    """Spawns a task that has no end, so that a shutdown does not wait for it."""
    _endless.add(spawn(work))


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("A background task failed", exc_info=error)


async def until_quiet(also: Callable[[], bool]) -> None:
    """Returns once two checks in a row find no task running and `also()` true."""
    looks = 0
    while looks < 2:
        await asyncio.sleep(QUIET_SECONDS)
        looks = looks + 1 if _running <= _endless and also() else 0


async def in_slices(items: Iterable[T]) -> AsyncIterator[list[T]]:
    """Yields items in slices, and lets other tasks run in between, so that a long pass delays no move."""
    everything = list(items)
    for start in range(0, len(everything), SLICE):
        yield everything[start : start + SLICE]
        await asyncio.sleep(0)


def every(seconds: float) -> Callable[[Chore], Chore]:
    """Registers a chore that each server process runs at its start and then at this interval."""

    def register(chore: Chore) -> Chore:
        _chores.append((seconds, chore))
        return chore

    return register


def start_chores() -> None:
    for seconds, chore in _chores:
        keep_running(_repeat(seconds, chore))


async def _repeat(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Unavailable as error:
            # While the database is halted, these warnings would bury the message that says what to do.
            if not outages.is_halted():
                logger.warning("%s is waiting for the database: %s", chore.__name__, error)
        except Exception:
            logger.exception("%s failed", chore.__name__)
        await asyncio.sleep(seconds)
