"""The Daphne behind `swipe serve`, with the limits on connections that an application cannot set.

tests/hosting/test_daphne.py guards each part of Daphne, Autobahn and Twisted that is used here.
"""

from collections.abc import Callable
from typing import Any

from daphne.server import Server

from realtime import limits, tasks
from realtime.outbox import DIRECT_WRITE

from .requests import BoundedChannel, connections
from .sockets import BoundedSocket

TIMEOUT_CHECK_SECONDS = 5


class SwipeServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, endpoint: str, listening: Callable[[int], None]) -> None:
        """`listening` is given the port."""
        super().__init__(
            application,
            [endpoint],
            websocket_max_message_size=limits.FRAME_BYTES,
            websocket_max_frame_size=limits.FRAME_BYTES,
            server_name="swipe",
        )
        self._listening = listening
        tasks.every(TIMEOUT_CHECK_SECONDS)(self.check_timeouts)

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port
        self.http_factory.protocol = BoundedChannel
        # Twisted would close an idle connection sooner than BoundedChannel does.
        self.http_factory.timeOut = None
        self.ws_factory.protocol = BoundedSocket
        # Otherwise a client that breaks a limit is cut off with no close code to say which.
        self.ws_factory.failByDrop = False
        self._listening(port.getHost().port)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {DIRECT_WRITE: {"write": protocol.write_text}}
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body") and protocol.channel:
            await protocol.channel.until_read()

    def kill_all_applications(self) -> None:
        """The application drains by itself. With the port closed, a proxy turns to another process."""
        self._port.stopListening()
        connections.close_idle()

    def timeout_checker(self) -> None:
        """Daphne's would go through every connection at once; `check_timeouts` takes its place."""

    async def check_timeouts(self) -> None:
        async for protocols in tasks.in_slices(self.connections):
            for protocol in protocols:
                if protocol in self.connections:
                    protocol.check_timeouts()
