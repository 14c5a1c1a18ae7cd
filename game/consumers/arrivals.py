"""Brings a socket to its table."""

from msgspec.structs import replace

from game.players import arriving
from game.players.arriving import Joining
from game.table.commands import HeardOfClosing
from game.table.errors import Dismissed, NotAllowed, RateLimited
from realtime import database, process
from realtime.socket import JsonSocket

from .audience import Attendee, say_farewell
from .table import TableConsumer

SOCKETS_PER_TABLE = 60


async def arrive(socket: JsonSocket, code: str, joining: Joining) -> None:
    """Joins a socket to its table. Raises a Refusal, or Unavailable."""
    if not joining.identity.browser:
        raise NotAllowed("no_cookies")
    await process.make_known()
    consumer = TableConsumer.of(code)
    if consumer.callers + len(consumer.audience) >= SOCKETS_PER_TABLE:
        raise RateLimited("too_many_connecting")
    async with consumer.holding():
        await consumer.reload()
        if joining.join.token is not None:
            player = await database.run(arriving.follow_link, joining, consumer.table)
            joining = joining._replace(join=replace(joining.join, token=None, player=player, resume=False))
            await consumer.reload()
        await consumer.reread_chat()
        await consumer.drop_dead_processes()
        await consumer.repair()
        try:
            await _come_in(consumer, joining)
        except Dismissed as dismissed:
            await say_farewell(socket, dismissed.farewell)
            return
        attendee = Attendee(socket, joining)
        consumer.audience.add(attendee)
        await consumer.audience.show(consumer.table, [], only=attendee)


async def _come_in(consumer: TableConsumer, joining: Joining) -> None:
    """Applies the arrival. Ending a pass changes the table too, so after a conflict the passes are reread."""
    while True:
        arrival = await database.run(arriving.arrival, joining, consumer.table)
        try:
            if await consumer.attempt(arrival, up_to_date=True):
                return
        except Dismissed as dismissed:
            if dismissed.farewell == "closed":
                await consumer.apply(HeardOfClosing(arrival))
            raise
        await consumer.reload()
