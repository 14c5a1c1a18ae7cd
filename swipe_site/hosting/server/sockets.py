"""WebSockets. Daphne would hold any amount of one client's data in memory, in either direction."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from realtime import limits

from .framing import short_text_in, text_frame

# About what it costs to keep a frame, however short.
FRAME_OVERHEAD = 200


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
        # Its result is this socket. See tuning.py on why cycles are broken by hand.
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

    def write_text(self, text: bytes) -> None:
        """Spares a view its trip through `str`, ASGI and Autobahn's general-purpose framing."""
        if self.state == self.STATE_OPEN:
            self.sendData(text_frame(text))

    def dataReceived(self, data: bytes) -> None:
        """A move comes as one short, whole frame. Autobahn's parser would take longer over it than the
        rules do, and is left all else: pieces, pings, closes and errors."""
        if self.state == self.STATE_OPEN and not self._parser_is_waiting() and (text := short_text_in(data)):
            self.onMessage(text, False)
        else:
            super().dataReceived(data)

    def _parser_is_waiting(self) -> bool:
        """For the rest of a message, or for any frame at all as the answer to its ping."""
        return bool(self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._unread = (self._unread if self.application_queue.qsize() else 0) + len(payload) + FRAME_OVERHEAD
        if self._unread > limits.INBOX_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)
