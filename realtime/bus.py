"""Notices between processes, over the channel layer. Any notice may be lost, so none is the only
record of anything.

Each process listens on a group of its own and on one that all share. A notice for this process
never goes through Redis.
"""

import asyncio
import logging
import uuid
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from redis import RedisError

from .metrics import FAILED_PUBLISHES
from .tasks import keep_running

logger = logging.getLogger(__name__)
Notice = dict[str, Any]
Handler = Callable[[Notice], None]

PROCESS_ID = uuid.uuid4().hex[:12]
EVERYONE = "everyone"
OUTBOX_SIZE = 5000

_handlers: dict[str, Handler] = {}
_outbox: asyncio.Queue[tuple[str, Notice]] = asyncio.Queue(OUTBOX_SIZE)
_loop: asyncio.AbstractEventLoop | None = None


def on(kind: str) -> Callable[[Handler], Handler]:
    """Registers the handler of a kind of notice. It runs on the event loop and must not block."""

    def register(handler: Handler) -> Handler:
        _handlers[kind] = handler
        return handler

    return register


def publish(kind: str, notice: Notice, to: Iterable[str] = (EVERYONE,)) -> None:
    """Sends JSON data to the processes named, or to all, this one included. Callable from any thread."""
    for process in to:
        if _loop:
            _loop.call_soon_threadsafe(_route, process, kind, notice)
        elif settings.REDIS_URL:
            # A management command has no event loop, but the servers still need the notice.
            async_to_sync(_send)(process, _envelope(kind, notice))


def start() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        keep_running(_listen())
        keep_running(_empty_outbox())


def _envelope(kind: str, notice: Notice) -> Notice:
    # The body is JSON, since the layer's own format refuses some values, such as very large numbers.
    return {"type": kind, "sender": PROCESS_ID, "body": msgspec.json.encode(notice)}


def _route(process: str, kind: str, notice: Notice) -> None:
    if process in (PROCESS_ID, EVERYONE):
        _deliver(kind, notice)
    if process != PROCESS_ID and settings.REDIS_URL and not _outbox.full():
        _outbox.put_nowait((process, _envelope(kind, notice)))


def _deliver(kind: str, notice: Notice) -> None:
    try:
        if handler := _handlers.get(kind):
            handler(notice)
    except Exception:
        logger.exception("A %s notice could not be handled", kind)


def _layer() -> Any:
    return get_channel_layer()


async def _send(process: str, envelope: Notice) -> bool:
    try:
        await _layer().group_send(f"swipe.{process}", envelope)
    except (RedisError, OSError) as error:
        FAILED_PUBLISHES.inc()
        logger.warning("A %s notice was not published: %s", envelope["type"], error)
        return False
    return True


async def _empty_outbox() -> None:
    while True:
        process, envelope = await _outbox.get()
        # The first try after a Redis restart may only find out that its connection is dead.
        if not (await _send(process, envelope) or await _send(process, envelope)):
            while not _outbox.empty():
                _outbox.get_nowait()


async def _listen() -> None:
    channel = await _subscribe()
    while True:
        envelope = await _layer().receive(channel)
        if envelope["sender"] != PROCESS_ID:
            _deliver(envelope["type"], msgspec.json.decode(envelope["body"]))


async def _subscribe() -> str:
    """Retries until Redis answers. After that, the layer renews its subscriptions by itself."""
    while True:
        try:
            channel: str = await _layer().new_channel()
            for process in (PROCESS_ID, EVERYONE):
                await _layer().group_add(f"swipe.{process}", channel)
        except (RedisError, OSError) as error:
            logger.warning("Redis does not answer yet: %s", error)
            await asyncio.sleep(2)
        else:
            return channel
