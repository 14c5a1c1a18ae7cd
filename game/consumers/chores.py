"""What each process does on a timer for the tables that it holds."""

import time
from collections import defaultdict
from contextlib import suppress

from game.players import passes
from game.store import tables
from game.table import clock_steps
from realtime import bus, database, process, tasks
from realtime.replies import Ping
from realtime.socket import TIMED_OUT

from .player import PlayerConsumer, open_sockets
from .table import TableConsumer, open_tables

# Heartbeats can cost more than moves, so only the socket that the table is waiting for gets many.
PING_ON_TURN_SECONDS = 3
PING_SECONDS = 20
SILENT_AFTER_SECONDS = 6
CLOSE_AFTER_SECONDS = 30


@bus.on(tables.CHANGED)
def _changed(notice: bus.Notice) -> None:
    if consumer := open_tables.get(notice["code"]):
        tasks.spawn(consumer.catch_up())


@tasks.every(2)
async def sweep_tables() -> None:
    """Finds the changes whose notices were lost, the seats of dead processes, and a clock set back."""
    if not open_tables:
        return
    held = {code: consumer.table for code, consumer in open_tables.items()}
    stored = await database.run(tables.progress, list(held))
    suspects: dict[str, set[str]] = defaultdict(set)
    behind = set()
    async for codes in tasks.in_slices(held):
        for code in codes:
            if consumer := open_tables.get(code):
                version, chat_count = stored.get(code, (0, 0))
                # A lower version than before the query means that the table was pruned or restored.
                in_step = held[code].version <= version <= consumer.table.version
                if not in_step or chat_count > consumer.audience.chat_count:
                    behind.add(code)
                if clock_steps.is_ahead(consumer.table, time.time()):
                    consumer.check_soon()
                for other in consumer.table.processes() - {bus.PROCESS_ID}:
                    suspects[other].add(code)
    dead = await database.run(process.dead_among, set(suspects)) if suspects else {}
    for code in behind.union(*(suspects[other] for other in dead)):
        if consumer := open_tables.get(code):
            tasks.spawn(_reload_and_drop_dead(consumer))


async def _reload_and_drop_dead(consumer: TableConsumer) -> None:
    with suppress(database.Unavailable):
        async with consumer.holding():
            await consumer.reload()
            await consumer.drop_dead_processes()


@tasks.every(1)
async def listen_for_silence() -> None:
    """A connection can die without closing, and the server would take most of a minute to notice."""
    async for sockets in tasks.in_slices(open_sockets):
        now = time.monotonic()
        for socket in sockets:
            if not socket.busy:
                await _listen_to(socket, now)


async def _listen_to(socket: PlayerConsumer, now: float) -> None:
    at_table = socket.at_table()
    if at_table is None:
        if now - socket.at_table_until > CLOSE_AFTER_SECONDS:
            await socket.close(TIMED_OUT)
        return
    consumer, place = at_table
    socket.at_table_until = now
    if socket.pinged_at is None:
        if _needs_ping(consumer, socket, now):
            socket.pinged_at = now
            await socket.tell(Ping())
    elif now - socket.pinged_at > CLOSE_AFTER_SECONDS:
        await socket.close(TIMED_OUT)
    elif now - socket.pinged_at > SILENT_AFTER_SECONDS and place.silent_since is None:
        # The socket stays open, so that any message from it brings its person back.
        place.silent_since = time.time() - (now - socket.pinged_at)
        consumer.check_soon()


def _needs_ping(consumer: TableConsumer, socket: PlayerConsumer, now: float) -> bool:
    if now - socket.heard_at >= PING_SECONDS:
        return True
    table = consumer.table
    if table.running_since is None:
        return False
    if min(now - socket.heard_at, time.time() - table.running_since) < PING_ON_TURN_SECONDS:
        return False
    person = table.on_socket(socket.id)
    return person is not None and person.seat is not None and person.seat == table.turn


@tasks.every(3600)
async def prune_tables() -> None:
    while await database.run(tables.prune):
        pass
    await database.run(passes.prune)
