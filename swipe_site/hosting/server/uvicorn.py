"""uvicorn, with the same limits and stop as Daphne has in the module beside this."""

import asyncio
import gc
import signal
from collections.abc import Callable
from socket import AF_INET, AF_INET6, create_server, socket
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from realtime import limits, tasks
from realtime.socket import close_all

from . import BACKLOG, CannotListen, load_application
from .connections import Connection

# At 1,000 tables any garbage collection stalls play, and a full one for a third of a second. With these,
# steady play sets off none. Daphne keeps Python's own, since only a full collection frees its closed sockets.
GARBAGE_THRESHOLDS = (20_000, 2, 7)


def serve(host: str, port: int, listening: Callable[[int], None]) -> None:
    config = uvicorn.Config(
        load_application(),
        interface="asgi3",
        lifespan="on",
        http=BoundedRequests,
        ws=BoundedSocket,
        ws_max_size=limits.FRAME_BYTES,
        ws_per_message_deflate=False,
        # Tables send pings of their own. These are for the other sockets, which a proxy closes when idle.
        ws_ping_interval=45,
        ws_ping_timeout=30,
        backlog=BACKLOG,
        timeout_keep_alive=limits.IDLE_SECONDS,
        # SWIPE_PROXY_COUNT decides whose X-Forwarded-For is believed.
        proxy_headers=False,
        server_header=False,
        # uvicorn's lines would hold password reset links and addresses.
        access_log=False,
        log_config=None,
        log_level="error",
    )
    is_ipv6 = ":" in host
    try:
        listener = create_server(
            (host, port), family=AF_INET6 if is_ipv6 else AF_INET, dualstack_ipv6=is_ipv6
        )
    except OSError as error:
        raise CannotListen from error
    listening(listener.getsockname()[1])
    gc.set_threshold(*GARBAGE_THRESHOLDS)
    server = SwipeServer(config)
    tasks.every(10)(server.cut_lingering_sockets)
    # Once it has stopped, uvicorn sends itself the signal again, which would make the stop look like a crash.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run([listener])


class SwipeServer(uvicorn.Server):
    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        # Our sockets are closed first, or uvicorn would close them with a code of its own.
        await close_all()
        await super().shutdown(sockets)

    async def cut_lingering_sockets(self) -> None:
        """Aborts closing sockets, which would otherwise wait for ever for a client that does not read."""
        for connection in list(self.server_state.connections):
            if isinstance(connection, BoundedSocket) and connection.transport.is_closing():
                connection.transport.abort()


class BoundedRequests(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.watched = Connection(self.client[0] if self.client else "", transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self.watched.forget()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.watched.receiving()
        super().data_received(data)
        self._note_progress()

    def on_response_complete(self) -> None:
        self.watched.answered()
        super().on_response_complete()
        self._note_progress()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._note_progress()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._note_progress()

    def _note_progress(self) -> None:
        if isinstance(self.transport.get_protocol(), BoundedSocket):
            self.watched.forget()
        elif self.flow.write_paused:
            self.watched.waiting_for_reader()
        elif self.cycle and not self.cycle.more_body and not self.cycle.response_complete:
            self.watched.answering()


class BoundedSocket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(limits.BACKLOG_BYTES)

    def pause_writing(self) -> None:
        """Cuts off a client that has left too much unread. uvicorn would make the sender wait."""
        self.transport.abort()

    def handle_cont(self, event: Any) -> None:
        """Drops empty fragments, which uvicorn would keep without counting them towards the size limit."""
        if event.data or event.fin:
            super().handle_cont(event)
