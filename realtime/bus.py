"""Notices between processes, published through Redis. Any notice may be lost, so none is the only
record of anything.

Each process listens on a channel of its own and on one that all share. A notice for this process
never goes through Redis.
"""

import asyncio
import logging
import uuid
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import urlsplit

import msgspec
import redis
import redis.asyncio
from django.conf import settings

from .metrics import FAILED_PUBLISHES
from .tasks import keep_running

logger = logging.getLogger(__name__)
Notice = dict[str, Any]
Handler = Callable[[Notice], None]

PROCESS_ID = uuid.uuid4().hex[:12]
EVERYONE = "everyone"
OUTBOX_SIZE = 5000
HEALTH_CHECK_SECONDS = 5
RECONNECT_SECONDS = 1


class Envelope(msgspec.Struct):
    kind: str
    sender: str
    notice: Notice


_handlers: dict[str, Handler] = {}
_outbox: asyncio.Queue[tuple[str, Envelope]] = asyncio.Queue(OUTBOX_SIZE)
_loop: asyncio.AbstractEventLoop | None = None


def on(kind: str) -> Callable[[Handler], Handler]:
    """Registers the handler of a kind of notice. It runs on the event loop and must not block."""

    def register(handler: Handler) -> Handler:
        _handlers[kind] = handler
        return handler

    return register


def publish(kind: str, notice: Notice, to: Iterable[str] = (EVERYONE,)) -> None:
    """Sends JSON data to the processes named, or to all, this one included. Callable from any thread."""
    envelope = Envelope(kind, PROCESS_ID, notice)
    for process in to:
        if _loop:
            _loop.call_soon_threadsafe(_route, process, envelope)
        elif settings.REDIS_URL:
            _send_from_a_command(process, envelope)


def start() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        client = redis.asyncio.Redis.from_url(
            settings.REDIS_URL, health_check_interval=HEALTH_CHECK_SECONDS, **settings.REDIS_TIMEOUTS
        )
        keep_running(_listen(client))
        keep_running(_empty_outbox(client))


def _channel(process: str) -> str:
    # Redis publishes across its databases, so two sites on one Redis would hear each other.
    database = urlsplit(settings.REDIS_URL).path.strip("/") or 0
    return f"swipe{database}.{process}"


def _route(process: str, envelope: Envelope) -> None:
    if process in (PROCESS_ID, EVERYONE):
        _deliver(envelope)
    if process != PROCESS_ID and settings.REDIS_URL and not _outbox.full():
        _outbox.put_nowait((process, envelope))


def _deliver(envelope: Envelope) -> None:
    try:
        if handler := _handlers.get(envelope.kind):
            handler(envelope.notice)
    except Exception:
        logger.exception("A %s notice could not be handled", envelope.kind)


def _note_failure(envelope: Envelope, error: Exception) -> None:
    FAILED_PUBLISHES.inc()
    logger.warning("A %s notice was not published: %s", envelope.kind, error)


def _send_from_a_command(process: str, envelope: Envelope) -> None:
    """A management command has no event loop, but the servers still need its notices."""
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
            client.publish(_channel(process), msgspec.json.encode(envelope))
    except (redis.RedisError, OSError) as error:
        _note_failure(envelope, error)


async def _send(client: redis.asyncio.Redis, process: str, envelope: Envelope) -> bool:
    try:
        await client.publish(_channel(process), msgspec.json.encode(envelope))
    except (redis.RedisError, OSError) as error:
        _note_failure(envelope, error)
        return False
    return True


async def _empty_outbox(client: redis.asyncio.Redis) -> None:
    while True:
        process, envelope = await _outbox.get()
        # The first try after a Redis restart may only find out that its connection is dead.
        if not (await _send(client, process, envelope) or await _send(client, process, envelope)):
            while not _outbox.empty():
                _outbox.get_nowait()


async def _listen(client: redis.asyncio.Redis) -> None:
    while True:
        try:
            async with client.pubsub(ignore_subscribe_messages=True) as subscription:
                await subscription.subscribe(_channel(PROCESS_ID), _channel(EVERYONE))
                while True:
                    if message := await subscription.get_message(timeout=HEALTH_CHECK_SECONDS):
                        _receive(message["data"])
        except Exception as error:
            logger.warning("No notices are coming from Redis: %s", error)
            await asyncio.sleep(RECONNECT_SECONDS)


def _receive(data: bytes) -> None:
    envelope = msgspec.json.decode(data, type=Envelope)
    if envelope.sender != PROCESS_ID:
        _deliver(envelope)
