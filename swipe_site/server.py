"""Daphne, with the limits that it lacks: it would hold any amount of one client's data in memory."""

import gc
from typing import Any

from daphne import http_protocol
from daphne.server import Server
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from django.conf import settings

from realtime import limits, tasks

# About what it costs to keep a frame, however short.
FRAME_OVERHEAD = 200
TIMEOUT_CHECK_SECONDS = 5
FULL_COLLECTION_SECONDS = 1800


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Cuts off a client that does not read, or that sends far faster than it is served.

    As the transport's producer, it is resumed once all that was left over has gone out.
    """

    _stalled = False
    _unsent = 0
    _unread = 0

    def onConnect(self, request: Any) -> Any:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        return super().onConnect(request)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # Its result is this socket. See `SwipeServer.run` on why cycles are broken by hand.
        self.is_closed = None

    def pauseProducing(self) -> None:
        self._stalled = True

    def resumeProducing(self) -> None:
        self._stalled, self._unsent = False, 0
        if self.transport.disconnecting:
            # Twisted puts off closing for a producer that it has just resumed.
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:
        """The connection has gone, and `onClose` follows."""

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        # Counted here rather than by message, since answers to the protocol's own pings pile up too.
        if self._stalled:
            self._unsent += len(data)
            if self._unsent > limits.BACKLOG_BYTES:
                self.dropConnection(abort=True)
            else:
                self.transport.write(data)
        elif self.transport.connected and not self.transport.disconnecting:
            self._send_now(data)

    def _send_now(self, data: bytes) -> None:
        """Twisted would wait to be told that the socket is writable: three system calls instead of one."""
        sent = self.transport.writeSomeData(data)
        # Anything but a count is an error, which Twisted will meet again and deal with.
        if rest := data[sent:] if isinstance(sent, int) else data:
            self.transport.write(rest)
            self._stalled = self.transport.producerPaused = True

    def serverSend(self, content: str, binary: bool = False) -> None:
        # A closing socket would raise, in the middle of telling the rest of its table.
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._unread = (self._unread if self.application_queue.qsize() else 0) + len(payload) + FRAME_OVERHEAD
        if self._unread > limits.INBOX_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Django checks a body's size only after Daphne has taken all of it in."""

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        was_refused = self._is_too_large
        self._received += len(data)
        if not self._is_too_large:
            super().handleContentChunk(data)
        elif not was_refused:
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
            )
            self.channel.loseConnection()

    def requestReceived(self, *args: bytes) -> None:
        if not self._is_too_large:
            super().requestReceived(*args)
            if self.transport is None and self.channel:
                # It has become a socket. Daphne leaves the request and its channel holding each other.
                self.channel.requests.clear()

    @property
    def _is_too_large(self) -> bool:
        # Twice Django's limit, so that a form that is only somewhat long gets a page that explains.
        return bool(self._received > 2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


async def _collect_garbage() -> None:
    gc.collect()


class SwipeServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, endpoint: str, **options: Any) -> None:
        super().__init__(
            application,
            [endpoint],
            websocket_max_message_size=limits.FRAME_BYTES,
            websocket_max_frame_size=limits.FRAME_BYTES,
            server_name="swipe",
            **options,
        )

    def run(self) -> None:
        # Daphne has no setting for either class.
        WebSocketFactory.protocol = BoundedSocket
        http_protocol.WebRequest = BoundedRequest
        tasks.every(TIMEOUT_CHECK_SECONDS)(self.check_timeouts)
        # With thousands of sockets open, a full collection stalls every table. So they are rare, and a
        # closed socket must be freed without one.
        tasks.every(FULL_COLLECTION_SECONDS)(_collect_garbage)
        gc.collect()
        gc.freeze()
        gc.set_threshold(50_000, 20, 100)
        super().run()

    def timeout_checker(self) -> None:
        """Daphne's would go through every connection at once; `check_timeouts` takes its place."""

    async def check_timeouts(self) -> None:
        async for protocols in tasks.in_slices(self.connections):
            for protocol in protocols:
                if protocol in self.connections:
                    protocol.check_timeouts()
