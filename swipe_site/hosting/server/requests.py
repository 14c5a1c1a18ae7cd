"""HTTP connections. Daphne would take any number, wait for ever on a request that drips in, and hold a
body of any size before the application saw it, or an answer of any size until the client had read it."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from realtime import limits, process, tasks
from realtime.address import client_address
from swipe_site.hosting.tuning import raise_file_limit

TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class BoundedChannel(HTTPChannel):  # type: ignore[misc]
    address = ""
    deadline: float | None = None
    """None while a request is being answered, unless the answer waits for the client to read."""
    is_idle = False
    _body_bytes = 0

    def connectionMade(self) -> None:
        self._has_room = asyncio.Event()
        self._has_room.set()
        super().connectionMade()
        # Django parses forms, in a thread. Twisted would do so too, on the event loop.
        self.requestFactory = partial(WebRequest, parsePOSTFormSubmission=False)
        self.address = client_address(self.transport.getPeer().host, "")
        self.deadline = time.monotonic() + limits.REQUEST_SECONDS
        connections.add(self)

    def connectionLost(self, reason: Any) -> None:
        connections.discard(self)
        self._has_room.set()
        super().connectionLost(reason)

    def pauseProducing(self) -> None:
        super().pauseProducing()
        self._has_room.clear()

    def resumeProducing(self) -> None:
        self._has_room.set()
        super().resumeProducing()

    async def until_read(self) -> None:
        """Between the pieces of an answer. A client that stops reading is cut off, like an idle one."""
        self.deadline = time.monotonic() + limits.IDLE_SECONDS
        await self._has_room.wait()
        self.deadline = None

    def lineReceived(self, line: bytes) -> None:
        if self.is_idle:
            self.is_idle, self.deadline = False, time.monotonic() + limits.REQUEST_SECONDS
        super().lineReceived(line)

    def rawDataReceived(self, data: bytes) -> None:
        if self.deadline is not None:
            self._body_bytes += len(data)
        if self._body_bytes <= limits.body_bytes():
            super().rawDataReceived(data)
        elif not self.transport.disconnecting:
            self.transport.write(TOO_LARGE)
            self.loseConnection()

    def allContentReceived(self) -> None:
        self.deadline, self._body_bytes = None, 0
        super().allContentReceived()
        if self.transport.protocol is not self:
            # It has become a socket. Daphne leaves the request and its channel holding each other.
            connections.discard(self)
            self.requests.clear()

    def requestDone(self, request: Any) -> None:
        self.is_idle, self.deadline = True, time.monotonic() + limits.IDLE_SECONDS
        if process.is_stopping():
            self.persistent = False
        super().requestDone(request)


class Connections:
    """Past a limit, the oldest connection that is waiting for its client gives way to the new one."""

    def __init__(self) -> None:
        # The other half is for sockets, the database and files.
        self._most = raise_file_limit() // 2
        # Dictionaries, for their order.
        self._all: dict[BoundedChannel, None] = {}
        self._by_address: dict[str, dict[BoundedChannel, None]] = {}

    def add(self, channel: BoundedChannel) -> None:
        neighbours = self._by_address.setdefault(channel.address, {})
        self._all[channel] = neighbours[channel] = None
        # Behind a proxy, every connection is the proxy's.
        by_address = settings.SWIPE_RATE_LIMITS and not settings.SWIPE_PROXY_COUNT
        if by_address and len(neighbours) > limits.CONNECTIONS_PER_ADDRESS:
            self._cut_oldest(neighbours)
        elif len(self._all) > self._most:
            self._cut_oldest(self._all)

    def discard(self, channel: BoundedChannel) -> None:
        if channel in self._all:
            del self._all[channel], self._by_address[channel.address][channel]
            if not self._by_address[channel.address]:
                del self._by_address[channel.address]

    def close_idle(self) -> None:
        for channel in list(self._all):
            if channel.is_idle:
                channel.loseConnection()

    async def cut_overdue(self) -> None:
        async for channels in tasks.in_slices(self._all):
            for channel in channels:
                if channel in self._all and channel.deadline and channel.deadline < time.monotonic():
                    self._cut(channel)

    def _cut_oldest(self, channels: Iterable[BoundedChannel]) -> None:
        self._cut(next(channel for channel in channels if channel.deadline is not None))

    def _cut(self, channel: BoundedChannel) -> None:
        self.discard(channel)
        channel.transport.abortConnection()


connections = Connections()
tasks.every(2)(connections.cut_overdue)
