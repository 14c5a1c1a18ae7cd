"""One socket at /ws/table/<code>/. It handles one message at a time, so answers come in order."""

import logging
import secrets
import time
from typing import Any

from accounts.sockets import IdentifiedSocket
from game.codes import BadCode, normalise_code
from game.engine.errors import Refusal
from game.ice import ice_message
from game.protocol.incoming import Chat, Hint, Ice, Join, Message, Ping, Pong, Signal, read_message
from game.table import guards, rounds
from game.table.commands import Asked, Leave, Request
from game.table.errors import NotAllowed
from realtime.database import Unavailable
from realtime.limits import Bucket

from . import arrivals, talk, thinking
from .audience import Place
from .table import TableConsumer, open_tables

logger = logging.getLogger(__name__)
CHAT_BURST = 20
CHAT_LINES_PER_SECOND = 1

open_sockets: set["PlayerConsumer"] = set()


class PlayerConsumer(IdentifiedSocket):
    busy = False
    pinged_at: float | None = None
    at_table_until = 0.0

    async def admit(self, cookies: dict[str, str]) -> bool:
        try:
            self.code = normalise_code(self.scope["url_route"]["kwargs"]["code"])
        except BadCode:
            return False
        self.id = secrets.token_hex(6)
        return await super().admit(cookies)

    async def opened(self) -> None:
        await super().opened()
        self.at_table_until = time.time()
        self._chat_rate = Bucket(CHAT_BURST, CHAT_LINES_PER_SECOND)
        open_sockets.add(self)

    async def closed(self) -> None:
        open_sockets.discard(self)
        if consumer := open_tables.get(self.code):
            consumer.audience.discard(self.id)
            consumer.check_soon()
        await super().closed()

    def at_table(self) -> tuple[TableConsumer, Place] | None:
        consumer = open_tables.get(self.code)
        place = consumer.audience.get(self.id) if consumer else None
        return (consumer, place) if consumer and place else None

    def read(self, frame: dict[str, Any]) -> Message:
        return read_message(frame, guest=self.identity.user_id is None)

    async def handle(self, message: Message) -> None:
        self.busy = True
        try:
            await self._handle(message)
        except Refusal as refusal:
            await self.tell_error(refusal.code, str(refusal))
        except Unavailable as error:
            logger.warning("Table %s could not be stored: %s", self.code, error)
            await self.tell_error("unavailable", "The server could not save that. Try again in a moment.")
        except Exception:
            logger.exception("Table %s failed on %s", self.code, type(message).__name__)
            await self.tell_error("unavailable", "Something went wrong on the server. Try again in a moment.")
        finally:
            self.busy, self.pinged_at, self.heard_at = False, None, time.time()

    async def _handle(self, message: Message) -> None:
        if isinstance(message, Chat) and not self._chat_rate.take():
            raise arrivals.RateLimited("You are chatting too fast. Wait a moment.")
        at_table = self.at_table()
        if at_table is None:
            if isinstance(message, Join):
                await arrivals.arrive(self, self.id, self.identity, self.code, message)
            elif not isinstance(message, Ping | Pong):
                raise NotAllowed("Join the table first.")
            return
        consumer, place = at_table
        was_silent, place.silent_since = place.silent_since is not None, None
        if isinstance(message, Ping | Pong):
            if was_silent:
                consumer.check_soon()
            return
        async with consumer.holding():
            if was_silent or place.admitted is None:
                await consumer.repair()
            await self._at_table(consumer, place, message)

    async def _at_table(
        self, consumer: TableConsumer, place: Place, message: Request | Join | Chat | Signal | Ice | Hint
    ) -> None:
        match message:
            case Join():
                raise NotAllowed("You are at this table already.")
            case Chat():
                await talk.say(consumer, self.id, message.text)
            case Signal():
                await talk.relay(consumer, self.id, message)
            case Ice():
                await self.tell(ice_message(guards.admitted(consumer.table, self.id).peer, time.time()))
            case Hint():
                rounds.seat_to_move(consumer.table, guards.admitted(consumer.table, self.id), message.move)
                action, reason = await thinking.hint(rounds.view_on_turn(consumer.table))
                await self.tell({"type": "hint", "move": message.move, "action": action, "reason": reason})
            case _:
                await consumer.apply(Asked(self.id, message))
                if isinstance(message, Leave):
                    await consumer.audience.dismiss(place, "left")
