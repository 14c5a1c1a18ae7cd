"""Chat, reactions and WebRTC signals. None of them changes the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from game.protocol.incoming import Signal
from game.protocol.outgoing import Reacted, Reaction, SignalRelayed
from game.store import chat
from game.table import guards
from game.table.errors import NotAllowed
from game.table.people import Connection
from game.table.state import Table
from realtime import bus, database, tasks

from .table import TableConsumer, open_tables

SIGNALLED = "table.signal"
REACTED = "table.reaction"


async def say(consumer: TableConsumer, socket_id: str, text: str) -> None:
    while True:
        person = guards.admitted(consumer.table, socket_id)
        consumer.fail_fast()
        if number := await database.run(chat.add, consumer.table, person, text):
            break
        await consumer.reload()
    consumer.announce(consumer.table)
    # The line is already stored, so a failure here is not reported. The next sweep will deliver it.
    with suppress(database.Unavailable):
        await consumer.load_chat(number)


async def react(consumer: TableConsumer, socket_id: str, reaction: Reaction) -> None:
    table = consumer.table
    peer = guards.admitted(table, socket_id).peer
    notice = {"code": table.code, "version": table.version, "peer": peer, "reaction": reaction}
    if others := table.processes() - {bus.PROCESS_ID}:
        bus.publish(REACTED, notice, to=others)
    await _show_reaction(consumer, notice)


async def _show_reaction(consumer: TableConsumer, notice: bus.Notice) -> None:
    for attendee in consumer.audience:
        if attendee.told is True:
            await attendee.socket.tell(Reacted(notice["peer"], notice["reaction"]))


async def relay(consumer: TableConsumer, socket_id: str, signal: Signal) -> None:
    sender = guards.admitted(consumer.table, socket_id)
    link = connection_of(consumer.table, signal.to)
    if link is None or link == sender.link:
        raise NotAllowed("no_such_peer")
    frame = {"type": "signal", "from": sender.peer, "data": signal.data}
    notice = {
        "code": consumer.table.code,
        "version": consumer.table.version,
        "socket": link.socket,
        "frame": frame,
    }
    if link.process == bus.PROCESS_ID:
        await _hand_over(consumer, notice)
    else:
        bus.publish(SIGNALLED, notice, to=[link.process])


def connection_of(table: Table, peer: str) -> Connection | None:
    person = table.with_peer(peer)
    return person.link if person and not person.knocking else None


@bus.on(SIGNALLED)
def _signalled(notice: bus.Notice) -> None:
    tasks.spawn(_deliver(notice, _hand_over))


@bus.on(REACTED)
def _reacted(notice: bus.Notice) -> None:
    tasks.spawn(_deliver(notice, _show_reaction))


async def _deliver(notice: bus.Notice, tell: Callable[[TableConsumer, bus.Notice], Awaitable[None]]) -> None:
    if consumer := open_tables.get(notice["code"]):
        with suppress(database.Unavailable):
            async with consumer.holding():
                # A signal or reaction must not arrive before the state that introduces its sender.
                if consumer.table.version < notice["version"]:
                    await consumer.reload()
                await tell(consumer, notice)


async def _hand_over(consumer: TableConsumer, notice: bus.Notice) -> None:
    attendee, frame = consumer.audience.get(notice["socket"]), notice["frame"]
    if attendee and attendee.told is True and connection_of(consumer.table, frame["from"]):
        await attendee.socket.tell(SignalRelayed(frame["from"], frame["data"]))
