"""The base of every WebSocket consumer. It checks the origin, applies limits and reads JSON frames."""

import logging
import time
from collections import Counter
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.cookie import parse_cookie
from django.utils import translation

from . import limits, metrics, process
from .address import scope_address
from .frames import BadFrame, read_frame
from .outbox import SEND_NEVER_WAITS, Outbox
from .replies import ErrorFrame, Pong, Reason
from .sentences import SENTENCES

logger = logging.getLogger(__name__)

# Close codes. After all but SIGNED_OUT a client should connect again.
RECONNECT = 4000
SIGNED_OUT = 4401
TIMED_OUT = 4408
TOO_MUCH = 4429

OTHER_ORIGIN = "A socket from a page at %r was refused by %r. If that page is this site, set SWIPE_URL to it."

open_by_address: Counter[str] = Counter()
_accepted: set["JsonSocket"] = set()
_encode = msgspec.json.Encoder().encode


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def close_all() -> None:
    for socket in list(_accepted):
        await socket.close(RECONNECT)


def is_own_origin(origin: str, host: str) -> bool:
    if settings.SWIPE_URL and origin == settings.SWIPE_URL:
        return True
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and parts.netloc.lower() == host.lower() != ""


class JsonSocket(AsyncWebsocketConsumer):
    """Subclasses fill in `admit`, `opened`, `read`, `handle` and `closed`."""

    sentences = SENTENCES
    address = ""
    heard_at = 0.0
    closing = False
    base_send: Any
    _answering: str | None = None

    async def admit(self, cookies: dict[str, str]) -> bool:
        """Whether to accept the connection."""
        return True

    async def opened(self) -> None:
        pass

    async def before_reading(self) -> None:
        """Runs when a frame has come, and may make it wait."""

    def read(self, frame: dict[str, Any]) -> Any:
        """Checks a frame, raising BadFrame. What it returns goes to `handle`."""
        return frame

    async def handle(self, message: Any) -> None:
        pass

    async def closed(self) -> None:
        """Runs however the socket ended, unless the process is killed."""

    async def tell(self, message: Any) -> None:
        """Sends a message, without waiting or raising. What cannot be sent now is buffered, up to a limit."""
        await self._send({"type": "websocket.send", "text": _encode(message).decode()})

    async def _send(self, event: dict[str, Any]) -> None:
        try:
            await self.base_send(event)
        except Exception as error:
            # Each server has its own exception for this.
            logger.debug("A socket had gone before its frame was sent: %r", error)

    @cached_property
    def language(self) -> str:
        return str(self.scope.get("language", settings.LANGUAGE_CODE))

    def sentence(self, code: str, args: dict[str, Any]) -> str:
        with translation.override(self.language):
            return translation.gettext(self.sentences[code]) % args

    async def tell_error(self, code: str, why: str, /, **args: Any) -> None:
        """`code` is the protocol's kind of error, and `why` is the code of its sentence."""
        metrics.REFUSALS.labels(code).inc()
        await self.tell(ErrorFrame(code, self.sentence(why, args), Reason(why, args), self._answering))

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if not self.closing:
            self.closing = True
            metrics.CLOSES.labels(code or "refused").inc()
            await self._send({"type": "websocket.close", "code": code or 1000})

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop waits on its one database thread before every message, and skips
        # disconnect() after an exception.
        self.scope = scope
        if scope.get(SEND_NEVER_WAITS):
            self.base_send = send
            await self._connect(receive)
            return
        outbox = Outbox(receive, send)
        self.base_send = outbox.send
        try:
            await self._connect(outbox.receive)
        finally:
            await outbox.finish()

    async def _connect(self, receive: Any) -> None:
        await receive()
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        self.address = scope_address(self.scope)
        open_by_address[self.address] += 1
        try:
            own_origin = is_own_origin(headers.get("origin", ""), headers.get("host", ""))
            if not own_origin and "origin" in headers:
                logger.warning(OTHER_ORIGIN, headers["origin"], headers.get("host"))
            admitted = own_origin and await self.admit(parse_cookie(headers.get("cookie", "")))
            if admitted and not process.is_stopping():
                del headers
                await self._serve(receive)
            else:
                await self.close()
        finally:
            open_by_address[self.address] -= 1
            if not open_by_address[self.address]:
                del open_by_address[self.address]

    async def _serve(self, receive: Any) -> None:
        await self._send({"type": "websocket.accept"})
        if settings.SWIPE_RATE_LIMITS and open_by_address[self.address] > limits.SOCKETS_PER_ADDRESS:
            await self.tell_error("rate_limited", "too_many_sockets")
            await self.close(TOO_MUCH)
            return
        self.heard_at = time.monotonic()
        self._rate = limits.Bucket(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self._refusals_allowed = limits.Bucket(limits.REFUSALS_BEFORE_CLOSING, 1)
        _accepted.add(self)
        try:
            await self.opened()
            while (event := await receive())["type"] == "websocket.receive":
                await self.before_reading()
                if not self.closing:
                    await self._received(event.get("text"))
        except Exception:
            logger.exception("A socket failed")
            await self.close(RECONNECT)
        finally:
            # Daphne cancels a handler that is still waiting ten seconds after its client has gone.
            self.closing = True
            _accepted.discard(self)
            await self.closed()

    async def _received(self, text: str | None) -> None:
        self.heard_at = time.monotonic()
        in_rate = self._rate.take(1 + len(text or "") // limits.BYTES_PER_MESSAGE)
        # `swipe serve` closes the socket before it has read a frame of that size; other servers may not.
        if len(text or "") > limits.FRAME_BYTES or not (in_rate or self._refusals_allowed.take()):
            await self.close(TOO_MUCH)
            return
        self._answering = None
        try:
            frame = read_frame(text)
            self._answering = frame["type"][:40]
            message = self.read(frame)
        except BadFrame as error:
            await self.tell_error("bad_message", error.code, **error.values)
            return
        if not in_rate:
            await self.tell_error("rate_limited", "too_many_messages")
            return
        if frame["type"] == "ping":
            await self.tell(Pong())
        await self.handle(message)
