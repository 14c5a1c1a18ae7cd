"""Stands between the ASGI server and Django. A request is read whole, waits for its turn, and runs to its
end. Its turn is over before its answer is sent, so a slow client holds no thread and no connection."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_noop
from prometheus_client import Counter

from realtime import lanes, limits, tasks
from realtime.address import scope_address

logger = logging.getLogger(__name__)
Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

REFUSALS = Counter("swipe_page_refusals", "Requests turned away before any work was done.", ["lane"])
RETRY_AFTER_SECONDS = 10
PIECE_BYTES = 256 * 1024
# With this, ServeStatic names a file. Otherwise it would start a thread to read each one.
EXTENSIONS: dict[str, Event] = {"http.response.pathsend": {}}


class Answer(NamedTuple):
    start: Event
    body: IO[bytes]

    async def send_in_pieces(self, send: Send) -> None:
        with self.body:
            await send(self.start)
            self.body.seek(0)
            more = True
            while more:
                piece = self.body.read(PIECE_BYTES)
                more = len(piece) == PIECE_BYTES
                await send({"type": "http.response.body", "body": piece, "more_body": more})


class Pages:
    def __init__(self, django: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self._django = django
        self._is_open = True

    def close(self) -> None:
        """Refuses new and waiting requests at a shutdown. Those that are running go on."""
        self._is_open = False
        for lane in lanes.LANES:
            lane.refuse_waiting()

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        # Cancelling would not stop a view's thread. It would only leave it waiting for the event loop.
        await asyncio.shield(tasks.spawn(self._serve(scope, receive, send)))

    async def _serve(self, scope: Event, receive: Receive, send: Send) -> None:
        if answer := await self._answer(scope, receive):
            await answer.send_in_pieces(send)

    async def _answer(self, scope: Event, receive: Receive) -> Answer | None:
        body = bytearray()
        try:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                while (event := await receive())["type"] == "http.request":
                    body += event.get("body", b"")
                    if len(body) > limits.body_bytes():
                        return _plain_refusal(scope, 413, gettext_noop("That is too much to send at once."))
                    if not event.get("more_body"):
                        break
                else:
                    return None
        except TimeoutError:
            return _plain_refusal(scope, 408, gettext_noop("The request took too long to arrive."))
        return await self._in_turn(scope, receive, bytes(body)) if self._is_open else _restarting(scope)

    async def _in_turn(self, scope: Event, receive: Receive, body: bytes) -> Answer | None:
        lane, address = lanes.lane_for(scope["method"], scope["path"]), scope_address(scope)
        turn = lane.ask(address, len(body))
        try:
            if not turn.done() and not await _stays_for(turn, receive):
                return None
            if turn.done() and turn.result():
                return await self._run_django(scope, body)
        finally:
            lane.leave(address, turn)
        if not self._is_open:
            return _restarting(scope)
        REFUSALS.labels(lane.name).inc()
        logger.warning("Too many requests for %s; one from %s was refused", lane.name, address)
        return _refusal(429, _too_many_page(_language(scope)), "text/html")

    async def _run_django(self, scope: Event, body: bytes) -> Answer:
        request: asyncio.Queue[Event] = asyncio.Queue()
        request.put_nowait({"type": "http.request", "body": body})
        answer = Answer({}, SpooledTemporaryFile(limits.ANSWER_BYTES_IN_MEMORY))  # noqa: SIM115
        failure: OSError | None = None

        async def keep(event: Event) -> None:
            nonlocal answer, failure
            if event["type"] == "http.response.start":
                answer.start.update(event)
            elif event["type"] == "http.response.pathsend":
                answer = Answer(answer.start, Path(event["path"]).open("rb"))  # noqa: ASYNC230, SIM115
            elif not failure:
                try:
                    answer.body.write(event.get("body", b""))
                except OSError as error:
                    # Raising here would keep Django from giving its database connection back.
                    failure = error

        await self._django(scope | {"extensions": EXTENSIONS}, request.get, keep)
        if failure:
            raise failure
        return answer


async def _stays_for(turn: lanes.Turn, receive: Receive) -> bool:
    """Waits for the turn, though not for ever. False if the client leaves meanwhile."""
    leaving = asyncio.ensure_future(receive())
    either: list[asyncio.Future[Any]] = [turn, leaving]
    try:
        await asyncio.wait(either, timeout=lanes.WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        return not leaving.done()
    finally:
        leaving.cancel()


@cache
def _too_many_page(language: str) -> str:
    with translation.override(language):
        return render_to_string("429.html")


def _language(scope: Event) -> str:
    return translation.get_language_from_request(ASGIRequest(scope, BytesIO()))


def _restarting(scope: Event) -> Answer:
    return _plain_refusal(scope, 503, gettext_noop("Swipe is restarting. Try again in a moment."))


def _plain_refusal(scope: Event, status: int, sentence: str) -> Answer:
    with translation.override(_language(scope)):
        return _refusal(status, translation.gettext(sentence) + "\n", "text/plain")


def _refusal(status: int, text: str, kind: str) -> Answer:
    body = text.encode()
    headers = {
        "content-type": f"{kind}; charset=utf-8",
        "content-length": len(body),
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
    } | ({"retry-after": RETRY_AFTER_SECONDS} if status in (429, 503) else {"connection": "close"})
    encoded = [(name.encode(), str(value).encode()) for name, value in headers.items()]
    return Answer({"type": "http.response.start", "status": status, "headers": encoded}, BytesIO(body))
