"""Starts and stops a process's background work, under whichever ASGI server is running it."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import Any

from django.core.management import CommandError

from realtime import process, socket, tasks

from ..pages import Pages
from . import signals, tuning
from .backups import chores
from .monitoring import exporter

logger = logging.getLogger(__name__)

# From the start of a shutdown. signals.EXIT_SECONDS comes after both.
TAKE_REQUESTS_SECONDS = 2.5
DRAIN_SECONDS = 4


class Application:
    def __init__(self, pages: Pages, sockets: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self._pages = pages
        self._sockets = sockets
        self._has_started = False
        self._draining: asyncio.Task[None] | None = None
        if "daphne.server" in sys.modules:
            self._follow_twisted()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Not every server sends lifespan events.
        self._start()
        if scope["type"] == "http":
            await self._pages(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._sockets(scope, receive, send)
        elif scope["type"] == "lifespan":
            await receive()
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await self._stop()
            await send({"type": "lifespan.shutdown.complete"})
        else:
            raise ValueError(f"Swipe does not serve {scope['type']} connections.")

    def _follow_twisted(self) -> None:
        """Daphne sends no lifespan events, so this hooks into Twisted's start and shutdown."""
        from twisted.internet.defer import Deferred

        reactor = sys.modules["twisted.internet.reactor"]
        reactor.callLater(0, self._start)
        reactor.addSystemEventTrigger("before", "shutdown", lambda: Deferred.fromFuture(self._stop()))

    def _start(self) -> None:
        if self._has_started:
            return
        try:
            exporter.start()
        except CommandError as error:
            logger.error("%s", error)
        chores.check_before_serving()
        process.start()
        self._has_started = True
        tuning.tune()
        loop = asyncio.get_running_loop()

        def stop_soon() -> None:
            process.begin_stopping()
            loop.call_soon_threadsafe(self._stop)

        signals.on_shutdown(stop_soon)

    def _stop(self) -> asyncio.Task[None]:
        process.begin_stopping()
        self._draining = self._draining or asyncio.create_task(self._drain())
        return self._draining

    async def _drain(self) -> None:
        asyncio.get_running_loop().call_later(TAKE_REQUESTS_SECONDS, self._pages.close)
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await socket.close_all()
                await tasks.until_quiet(lambda: not socket.open_by_address)
        except TimeoutError:
            logger.warning("Some work had not ended %d seconds into the shutdown", DRAIN_SECONDS)
        self._pages.close()
