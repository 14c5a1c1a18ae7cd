"""Sends a socket's frames without making the sender wait. A table tells its sockets one after another
while it holds its lock, so one that is slow or gone must not hold up the rest."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from . import limits, tasks

logger = logging.getLogger(__name__)
Event = dict[str, Any]

# `swipe serve` sets this scope key. Its servers limit their own buffers, so they need no outbox.
SEND_NEVER_WAITS = "swipe.send_never_waits"
FLUSH_SECONDS = 2


class Outbox:
    """Queues frames for other ASGI servers, whose `send` may wait for the client or raise."""

    def __init__(
        self, receive: Callable[[], Awaitable[Event]], send: Callable[[Event], Awaitable[None]]
    ) -> None:
        self._receive = receive
        self._listening: asyncio.Timeout | None = None
        self._send = send
        self._events: deque[Event] = deque()
        self._unsent = 0
        self._sender: asyncio.Task[None] | None = None

    @property
    def is_overfull(self) -> bool:
        return self._unsent > limits.BACKLOG_BYTES

    async def send(self, event: Event) -> None:
        if not self.is_overfull:
            self._unsent += len(event.get("text", ""))
            self._events.append(event)
            self._sender = self._sender or tasks.spawn(self._send_all())
            if self.is_overfull and self._listening:
                self._listening.reschedule(0)

    async def receive(self) -> Event:
        """A client that has left too much unread counts as gone."""
        with suppress(TimeoutError):
            if not self.is_overfull:
                try:
                    async with asyncio.timeout(None) as self._listening:
                        return await self._receive()
                finally:
                    self._listening = None
        return {"type": "websocket.disconnect"}

    async def finish(self) -> None:
        """Gives queued frames a moment to leave, since nothing is sent after the application returns."""
        if sender := self._sender:
            await asyncio.wait([sender], timeout=0 if self.is_overfull else FLUSH_SECONDS)
            sender.cancel()

    async def _send_all(self) -> None:
        try:
            while self._events:
                event = self._events.popleft()
                await self._send(event)
                self._unsent -= len(event.get("text", ""))
        except Exception as error:
            # Each server has its own exception for this.
            logger.debug("A socket had gone before its frame was sent: %r", error)
            self._events.clear()
        finally:
            self._sender = None
