"""Daphne, with bounded buffers, request deadlines and a clean stop."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

# Daphne is imported first, since importing it installs Twisted's reactor.
from daphne.server import Server  # isort: skip
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from realtime import limits, process

from . import BACKLOG, CannotListen, load_application
from .connections import Connection

TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
# About what it costs to keep a frame, however short.
FRAME_OVERHEAD = 200

_channels: set["BoundedChannel"] = set()
_websockets: set["BoundedSocket"] = set()


def serve(host: str, port: int, listening: Callable[[int], None]) -> None:
    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = SwipeServer(f"{endpoint}:backlog={BACKLOG}", listening)
    server.run()
    if not server.listening_addresses:
        raise CannotListen


class SwipeServer(Server):  # type: ignore[misc]
    def __init__(self, endpoint: str, listening: Callable[[int], None]) -> None:
        super().__init__(
            load_application(),
            [endpoint],
            websocket_max_message_size=limits.FRAME_BYTES,
            websocket_max_frame_size=limits.FRAME_BYTES,
            server_name="swipe",
        )
        self._listening = listening

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port
        self.http_factory.protocol = BoundedChannel
        # Twisted would close an idle connection sooner than limits.IDLE_SECONDS.
        self.http_factory.timeOut = None
        self.ws_factory.protocol = BoundedSocket
        # Otherwise a client that breaks a limit is cut off with no close code to say which.
        self.ws_factory.failByDrop = False
        self._listening(port.getHost().port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body") and protocol.channel:
            await protocol.channel.until_read()

    def kill_all_applications(self) -> None:
        """The application drains by itself. With the port closed, a proxy turns to another process."""
        self._port.stopListening()
        for channel in list(_channels):
            if channel.watched.is_idle:
                channel.loseConnection()


class BoundedChannel(HTTPChannel):  # type: ignore[misc]
    """Limits request bodies and unread answers, which Daphne would otherwise buffer at any size."""

    _body_bytes = 0

    def connectionMade(self) -> None:
        self._has_room = asyncio.Event()
        self._has_room.set()
        super().connectionMade()
        # Django parses forms, in a thread. Twisted would do so too, on the event loop.
        self.requestFactory = partial(WebRequest, parsePOSTFormSubmission=False)
        self.watched = Connection(
            self.transport.getPeer().host, self.transport.abortConnection, len(_websockets)
        )
        _channels.add(self)

    def connectionLost(self, reason: Any) -> None:
        self.watched.forget()
        _channels.discard(self)
        self._has_room.set()
        super().connectionLost(reason)

    def lineReceived(self, line: bytes) -> None:
        self.watched.receiving()
        super().lineReceived(line)

    def rawDataReceived(self, data: bytes) -> None:
        if self.watched.deadline is not None:
            self._body_bytes += len(data)
        if self._body_bytes <= limits.body_bytes():
            super().rawDataReceived(data)
        elif not self.transport.disconnecting:
            self.transport.write(TOO_LARGE)
            self.loseConnection()

    def allContentReceived(self) -> None:
        self._body_bytes = 0
        self.watched.answering()
        super().allContentReceived()
        if self.transport.protocol is not self:
            # It has become a WebSocket.
            self.watched.forget()
            _channels.discard(self)

    def pauseProducing(self) -> None:
        super().pauseProducing()
        self._has_room.clear()

    def resumeProducing(self) -> None:
        self._has_room.set()
        super().resumeProducing()

    async def until_read(self) -> None:
        self.watched.waiting_for_reader()
        await self._has_room.wait()
        self.watched.answering()

    def requestDone(self, request: Any) -> None:
        self.watched.answered()
        if process.is_stopping():
            self.persistent = False
        super().requestDone(request)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Cuts off a client that does not read, or that sends far faster than it is served.

    Twisted pauses a transport's producer when its buffer is full, and resumes it when that is empty.
    """

    _stalled = False
    _unsent = 0
    _unread = 0

    def onConnect(self, request: Any) -> Any:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        _websockets.add(self)
        return super().onConnect(request)

    def connectionLost(self, reason: Any) -> None:
        _websockets.discard(self)
        super().connectionLost(reason)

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
            super().sendData(data, sync, chopsize)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._unread = (self._unread if self.application_queue.qsize() else 0) + len(payload) + FRAME_OVERHEAD
        if self._unread > limits.INBOX_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)
