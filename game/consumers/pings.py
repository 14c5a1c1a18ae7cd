"""A connection can die without closing, and the server would take most of a minute to notice.

Pings can cost more than moves, so only the socket that a table is waiting for gets many.
"""

import time

from realtime import tasks
from realtime.replies import Ping
from realtime.socket import TIMED_OUT

from .player import PlayerConsumer, open_sockets, pinged_at
from .table import TableConsumer, open_tables

PING_ON_TURN_SECONDS = 3
PING_SECONDS = 20
SILENT_AFTER_SECONDS = 6
CLOSE_AFTER_SECONDS = 30


@tasks.every(1)
async def check_those_awaited() -> None:
    for socket in list(pinged_at):
        await _check_for_answer(socket)
    since = time.time() - PING_ON_TURN_SECONDS
    for consumer in list(open_tables.values()):
        if (began := consumer.table.running_since) and began <= since and (on_turn := _on_turn(consumer)):
            await _ping_if_quiet(on_turn, PING_ON_TURN_SECONDS)


@tasks.every(4)
async def check_everyone() -> None:
    async for sockets in tasks.in_slices(open_sockets):
        now = time.monotonic()
        for socket in sockets:
            if socket.at_table():
                socket.at_table_until = now
                await _ping_if_quiet(socket, PING_SECONDS)
            elif now - socket.at_table_until > CLOSE_AFTER_SECONDS and not socket.busy:
                await socket.close(TIMED_OUT)


def _on_turn(consumer: TableConsumer) -> PlayerConsumer | None:
    person = consumer.table.in_seat(consumer.table.turn)
    attendee = consumer.audience.get(person.link.socket) if person and person.link else None
    return attendee.socket if attendee and isinstance(attendee.socket, PlayerConsumer) else None


async def _ping_if_quiet(socket: PlayerConsumer, seconds: int) -> None:
    now = time.monotonic()
    if now - socket.heard_at >= seconds and not socket.busy and socket not in pinged_at:
        pinged_at[socket] = now
        await socket.tell(Ping())


async def _check_for_answer(socket: PlayerConsumer) -> None:
    if socket.busy or socket not in pinged_at or not (at_table := socket.at_table()):
        return
    consumer, attendee = at_table
    waited = time.monotonic() - pinged_at[socket]
    if waited > CLOSE_AFTER_SECONDS:
        await socket.close(TIMED_OUT)
    elif waited > SILENT_AFTER_SECONDS and attendee.silent_since is None:
        # The socket stays open, so that any message from it brings its person back.
        attendee.silent_since = time.time() - waited
        consumer.check_soon()
