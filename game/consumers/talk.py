"""Chat and WebRTC signals. Neither changes the table."""

from contextlib import suppress

from game.protocol.incoming import Signal
from game.protocol.outgoing import SignalRelayed
from game.store import chat
from game.table import guards
from game.table.errors import NotAllowed
from game.table.people import Link
from game.table.state import Table
from realtime import bus, database, tasks

from .table import TableConsumer, open_tables

SIGNALLED = "table.signal"


async def say(consumer: TableConsumer, socket_id: str, text: str) -> None:
    while True:
        person = guards.admitted(consumer.table, socket_id)
        consumer.fail_fast()
        if number := await database.run(chat.add, consumer.table, person, text):
            break
        await consumer.reload()
    consumer.announce(consumer.table)
    # The line is stored, so it is not refused now; the next sweep will find it.
    with suppress(database.Unavailable):
        await consumer.load_chat(number)


async def relay(consumer: TableConsumer, socket_id: str, signal: Signal) -> None:
    sender = guards.admitted(consumer.table, socket_id)
    link = link_to(consumer.table, signal.to)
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


def link_to(table: Table, peer: str) -> Link | None:
    person = table.with_peer(peer)
    return person.link if person and not person.knocking else None


@bus.on(SIGNALLED)
def _signalled(notice: bus.Notice) -> None:
    tasks.spawn(_deliver(notice))


async def _deliver(notice: bus.Notice) -> None:
    if consumer := open_tables.get(notice["code"]):
        with suppress(database.Unavailable):
            async with consumer.holding():
                # A signal must not overtake the state that introduces its sender.
                if consumer.table.version < notice["version"]:
                    await consumer.reload()
                await _hand_over(consumer, notice)


async def _hand_over(consumer: TableConsumer, notice: bus.Notice) -> None:
    attendee, frame = consumer.audience.get(notice["socket"]), notice["frame"]
    if attendee and attendee.told is True and link_to(consumer.table, frame["from"]):
        await attendee.socket.tell(SignalRelayed(frame["from"], frame["data"]))
