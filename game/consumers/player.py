"""One socket at /ws/table/<code>/. It handles one message at a time, so answers come in order."""

import logging
import secrets
import time
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from accounts.sockets import IdentifiedSocket
from game.codes import ROBOTS_COOKIE, BadCode, normalise_code
from game.engine.errors import Refusal
from game.ice import ice_message
from game.players import merging
from game.players.arriving import Joining
from game.protocol.hints import hint_for
from game.protocol.incoming import (
    AskMoveLink,
    Chat,
    Hint,
    Ice,
    Join,
    Message,
    React,
    Signal,
    read_message,
)
from game.store import commits
from game.table import guards
from game.table.commands import Admit, Asked, ForgetName, Request, SendOut
from game.table.errors import NotAllowed, RateLimited
from game.table.people import Connection
from game.table.play import rounds
from realtime import database
from realtime.bus import PROCESS_ID
from realtime.database import Unavailable
from realtime.limits import Bucket
from realtime.replies import Ping, Pong
from wording import Why, Words

from . import arrivals, move_links, talk, thinking
from .audience import Attendee
from .table import TableConsumer, open_tables

logger = logging.getLogger(__name__)
CHAT_BURST = 20
CHAT_LINES_PER_SECOND = 1
REACTION_BURST = 5
REACTIONS_PER_SECOND = 0.5
HINT_AND_LINK_BURST = 30
HINTS_AND_LINKS_PER_SECOND = 2

open_sockets: set["PlayerConsumer"] = set()
# The sockets that have not yet answered a ping.
pinged_at: dict["PlayerConsumer", float] = {}


class PlayerConsumer(IdentifiedSocket):
    busy = False
    at_table_until = 0.0

    async def admit(self, cookies: dict[str, str]) -> bool:
        try:
            self.code = normalise_code(self.scope["url_route"]["kwargs"]["code"])
        except BadCode:
            return False
        self.id = secrets.token_hex(6)
        self._for_robots = cookies.get(ROBOTS_COOKIE) == self.code
        return await super().admit(cookies)

    async def opened(self) -> None:
        await super().opened()
        self.at_table_until = time.monotonic()
        self._chat_rate = Bucket(CHAT_BURST, CHAT_LINES_PER_SECOND)
        self._reaction_rate = Bucket(REACTION_BURST, REACTIONS_PER_SECOND)
        self._hint_and_link_rate = Bucket(HINT_AND_LINK_BURST, HINTS_AND_LINKS_PER_SECOND)
        open_sockets.add(self)

    async def closed(self) -> None:
        open_sockets.discard(self)
        pinged_at.pop(self, None)
        if consumer := open_tables.get(self.code):
            consumer.audience.discard(self.id)
            consumer.check_soon()
        await super().closed()

    async def account_ended(self, user_id: int, why: Literal["banned", "deleted"]) -> None:
        """Removes the person, who may have sat down just after the account's other seats were freed."""
        if at_table := self.at_table():
            consumer, attendee = at_table
            with suppress(Unavailable):
                async with consumer.holding():
                    person = consumer.table.on_socket(attendee.id)
                    if person and person.is_signed_in:
                        await consumer.apply(SendOut(person.player, why))
                        if why == "deleted":
                            await consumer.apply(ForgetName(person.player))

    def at_table(self) -> tuple[TableConsumer, Attendee] | None:
        consumer = open_tables.get(self.code)
        attendee = consumer.audience.get(self.id) if consumer else None
        return (consumer, attendee) if consumer and attendee else None

    def sentence(self, code: str, args: dict[str, Any]) -> str:
        if code in self.sentences:
            return super().sentence(code, args)
        at_table = self.at_table()
        return Why(code, args).say(
            Words(self.language, at_table[0].table.options.preset if at_table else "swipe")
        )

    async def before_reading(self) -> None:
        await commits.wait_for_next_batch()

    def read(self, frame: dict[str, Any]) -> Message:
        return read_message(frame, guest=self.identity.user_id is None)

    async def handle(self, message: Message) -> None:
        self.busy = True
        try:
            await self._handle(message)
        except Refusal as refusal:
            await self.tell_error(refusal.code, refusal.why.code, **refusal.why.args)
        except Unavailable as error:
            logger.warning("Table %s could not be stored: %s", self.code, error)
            await self.tell_error("unavailable", "not_saved")
        except Exception:
            logger.exception("Table %s failed on %s", self.code, type(message).__name__)
            await self.tell_error("unavailable", "server_error")
        finally:
            self.busy, self.heard_at = False, time.monotonic()
            pinged_at.pop(self, None)

    async def _handle(self, message: Message) -> None:
        if isinstance(message, Chat) and not self._chat_rate.take():
            raise RateLimited("too_much_chat")
        if isinstance(message, React) and not self._reaction_rate.take():
            raise RateLimited("too_many_reactions")
        if isinstance(message, Hint | AskMoveLink) and not self._hint_and_link_rate.take():
            raise RateLimited("too_many_requests")
        at_table = self.at_table()
        if at_table is None:
            if isinstance(message, Join):
                join = replace(message, tab=message.tab or secrets.token_hex(6))
                joining = Joining(
                    self.identity, join, Connection(self.id, PROCESS_ID), self.address, self._for_robots
                )
                await arrivals.arrive(self, self.code, joining)
            elif not isinstance(message, Ping | Pong):
                raise NotAllowed("not_joined")
            return
        consumer, attendee = at_table
        was_silent, attendee.silent_since = attendee.silent_since is not None, None
        if isinstance(message, Ping | Pong):
            if was_silent:
                consumer.check_soon()
            return
        if was_silent or not attendee.told:
            async with consumer.holding():
                await consumer.repair()
        if isinstance(message, Hint):
            await self._give_hint(consumer, message)
        elif isinstance(message, AskMoveLink):
            async with consumer.holding():
                token = await move_links.make(consumer, self.id)
            await self.tell(await move_links.describe(self.scope, self.code, token))
        else:
            async with consumer.holding():
                await self._at_table(consumer, message)

    async def _give_hint(self, consumer: TableConsumer, hint: Hint) -> None:
        async with consumer.holding():
            rounds.seat_to_move(consumer.table, guards.admitted(consumer.table, self.id), hint.move)
            view = rounds.view_on_turn(consumer.table)
        answer = partial(hint_for, move=hint.move, language=self.language)
        await self.tell(await thinking.run_in_thread(answer, view))

    async def _at_table(
        self, consumer: TableConsumer, message: Request | Join | Chat | React | Signal | Ice
    ) -> None:
        match message:
            case Join():
                raise NotAllowed("joined_already")
            case Chat():
                await talk.say(consumer, self.id, message.text)
            case React():
                await talk.react(consumer, self.id, message.reaction)
            case Signal():
                await talk.relay(consumer, self.id, message)
            case Ice():
                await self.tell(ice_message(guards.admitted(consumer.table, self.id).peer, time.time()))
            case Admit(member=str(member)):
                guards.must_organise(guards.admitted(consumer.table, self.id))
                await database.run(merging.recognise_knock, self.code, self.id, message.peer, member)
                await consumer.reload()
            case _:
                await consumer.apply(Asked(self.id, message))
