"""Daphne, with the limits that it lacks."""

import gc
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

from realtime import limits


class Backlog:
    """Cuts off a client that has stopped reading. Twisted would buffer for it without end."""

    __slots__ = ("stalled", "waiting")

    def __init__(self) -> None:
        self.stalled = False
        self.waiting = 0

    def pauseProducing(self) -> None:
        self.stalled = True

    def resumeProducing(self) -> None:
        self.stalled = False
        self.waiting = 0

    def stopProducing(self) -> None:
        self.resumeProducing()

    def overflows_with(self, size: int) -> bool:
        if self.stalled:
            self.waiting += size
        return self.waiting > limits.BACKLOG_BYTES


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
        # With thousands of sockets open, full collections on default thresholds stall every table.
        gc.collect()
        gc.freeze()
        gc.set_threshold(50_000, 20, 100)
        super().run()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, WebSocketProtocol):
            protocol.backlog = Backlog()
            protocol.transport.unregisterProducer()
            protocol.transport.registerProducer(protocol.backlog, True)
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            if protocol.state != protocol.STATE_OPEN:
                return
            if protocol.backlog.overflows_with(len(message["text"])):
                protocol.dropConnection(abort=True)
                return
        await super().handle_reply(protocol, message)
