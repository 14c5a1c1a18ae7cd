"""One table in one process. Each command is applied, then committed, and only then sent to the sockets.

There is no leader. Any process with a socket at the table may change it, and the stored version decides who
wins a race.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from math import inf

from game.engine.errors import Refusal
from game.players import arriving
from game.store import chat, commits, tables
from game.store.format import UnknownFormat
from game.table import clock_steps, deadlines
from game.table.commands import Command, Drop, DropProcesses, Tick
from game.table.errors import Dismissed, Stale
from game.table.machine import advance
from game.table.state import Table
from realtime import database, process, tasks
from realtime.bus import PROCESS_ID
from realtime.database import Unavailable
from realtime.socket import RECONNECT

from . import metrics, thinking
from .audience import Attendee, Audience

logger = logging.getLogger(__name__)
RETRY_SECONDS = 1.0
RETRY_AFTER_BUG_SECONDS = 10.0
# A socket that closes this soon after a database failure is assumed to have closed because of it.
OUTAGE_LINGERS_SECONDS = 15.0

open_tables: dict[str, "TableConsumer"] = {}


class TableConsumer:
    """Shared by all of a table's sockets in this process. It is not a Channels consumer.

    Call its coroutines inside `async with consumer.holding()`.
    """

    def __init__(self, code: str) -> None:
        self.table = Table(code)
        self.audience = Audience()
        self.callers = 0
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        # These times are on the monotonic clock.
        self._retry_at = self._failed_at = self._asked_at = -inf
        self._robot_is_thinking = False

    @classmethod
    def of(cls, code: str) -> "TableConsumer":
        return open_tables.get(code) or open_tables.setdefault(code, cls(code))

    @asynccontextmanager
    async def holding(self) -> AsyncIterator[None]:
        """Locks this table within the process. Callers get the lock in the order in which they asked."""
        self.callers += 1
        asked_at = time.monotonic()
        try:
            async with self._lock:
                self._asked_at = asked_at
                try:
                    yield
                except Unavailable:
                    if self._failed_at < asked_at:
                        self._failed_at = time.monotonic()
                    self._retry_at = time.monotonic() + RETRY_SECONDS
                    raise
        finally:
            self.callers -= 1
            if not self.callers:
                self._set_timer()

    def fail_fast(self) -> None:
        """Raises at once if the database failed while this caller was waiting for the lock."""
        if self._failed_at > self._asked_at:
            raise Unavailable("it has just failed")

    async def apply(self, command: Command) -> None:
        """Applies a command, commits it and tells the sockets. Raises a Refusal, or Unavailable."""
        await commits.wait_for_next_batch()
        # The client may know of a change that another process has not announced here yet.
        up_to_date = not self.is_shared
        while not await self.attempt(command, up_to_date=up_to_date):
            await self.reload()
            up_to_date = True

    async def attempt(self, command: Command, *, up_to_date: bool) -> bool:
        """Applies and commits a command once. Returns False if the table must be read again first.

        A Refusal is raised only if `up_to_date`, since a newer table might allow the command.
        """
        before = self.table
        try:
            step = advance(before, command, time.time(), tables.CHANCE)
        except Refusal:
            if up_to_date:
                raise
            return False
        if step.table is before:
            return up_to_date
        self.fail_fast()
        began = time.perf_counter()
        if not await commits.commit(before, step):
            metrics.CONFLICTS.inc()
            return False
        metrics.note_step(before, step.table, time.perf_counter() - began)
        self.table = step.table
        await self.audience.show(self.table, step.events)
        self.announce(before)
        return True

    @property
    def is_shared(self) -> bool:
        return bool(self.table.processes() - {PROCESS_ID})

    def announce(self, before: Table) -> None:
        if others := (before.processes() | self.table.processes()) - {PROCESS_ID}:
            tables.announce(self.table.code, others)

    async def reload(self) -> None:
        self.fail_fast()
        try:
            table, chat_count = await database.run(tables.load_with_chat_count, self.table.code)
        except UnknownFormat as error:
            # This process was left running through an upgrade, and must not write over the table.
            await self._make_everyone_reconnect()
            self.table = Table(self.table.code)
            raise Unavailable(str(error)) from None
        before, self.table = self.table, table
        if table.version < before.version:
            # Pruned, or restored from a backup. Clients would drop these states as old ones.
            await self._make_everyone_reconnect()
        elif table.version > before.version:
            if table.recent and table.recent[0][0] > before.version + 1 and table.move > before.move:
                # Some plays may be older than the events that the table keeps.
                self.audience.resend_log()
            await self.audience.show(table, table.events_after(before.version))
        if chat_count > self.audience.chat_count:
            await self.load_chat(chat_count)

    async def _make_everyone_reconnect(self) -> None:
        for attendee in self.audience:
            await attendee.socket.close(RECONNECT)
        self.audience = Audience()

    async def load_chat(self, count: int) -> None:
        """Loads chat up to line `count`.

        That line must be no newer than the table, which says who may read it.
        """
        lines = await database.run(chat.lines_between, self.table.code, self.audience.chat_count, count)
        await self.audience.add_chat(self.table, lines, count)

    async def reread_chat(self) -> None:
        """Reloads the chat, since lines may have been erased or moved to another player."""
        if count := self.audience.chat_count:
            self.audience.keep_chat(await database.run(chat.lines_between, self.table.code, 0, count))

    async def drop_dead_processes(self) -> None:
        others = self.table.processes() - {PROCESS_ID}
        if others and (dead := await database.run(process.dead_among, others)):
            await self.apply(DropProcesses(dead))

    async def catch_up(self) -> None:
        with suppress(Unavailable):
            async with self.holding():
                await self.reload()

    def check_soon(self) -> None:
        """Call after changing the audience from outside."""
        if not self.callers:
            self._set_timer()

    def _repairs(self) -> Iterator[Drop | Attendee]:
        """Yields a Drop for each stored socket that has gone, and each open socket that the table lacks."""
        linked = {p.link.socket for p in self.table.people if p.link and p.link.process == PROCESS_ID}
        for socket_id in linked:
            attendee = self.audience.get(socket_id)
            if attendee is None or attendee.silent_since is not None:
                cut_off = process.is_stopping() or time.monotonic() < self._failed_at + OUTAGE_LINGERS_SECONDS
                yield Drop(socket_id, (attendee and attendee.silent_since) or time.time(), cut_off)
        for attendee in self.audience:
            if attendee.silent_since is None and attendee.id not in linked:
                yield attendee

    async def repair(self) -> None:
        while wrong := next(self._repairs(), None):
            try:
                command: Command
                if isinstance(wrong, Drop):
                    command = wrong
                else:
                    self.fail_fast()
                    command = await database.run(arriving.arrival, wrong.joining_again(), self.table)
                # After a conflict the repair may no longer be wanted, so it is worked out again.
                if not await self.attempt(command, up_to_date=True):
                    await self.reload()
            except Refusal as refusal:
                assert isinstance(wrong, Attendee)
                farewell = refusal.farewell if isinstance(refusal, Dismissed) else "removed"
                await self.audience.dismiss(wrong, farewell)

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if open_tables.get(self.table.code) is not self:
            # This consumer has been replaced, and the new one has the sockets.
            return
        if any(self._repairs()):
            due = [time.time()]
        elif not self.audience:
            del open_tables[self.table.code]
            return
        else:
            due = [at for at in (self._tick_due_at(), self._robot_due_at()) if at]
        if due:
            delay = max(min(due) - time.time(), self._retry_at - time.monotonic())
            self._timer = asyncio.get_running_loop().call_later(delay, lambda: tasks.spawn(self._wake()))

    def _tick_due_at(self) -> float | None:
        now = time.time()
        return now if clock_steps.is_ahead(self.table, now) else deadlines.next_deadline(self.table)

    def _robot_due_at(self) -> float | None:
        return None if self._robot_is_thinking else thinking.robot_due_at(self.table)

    async def _wake(self) -> None:
        """Does whatever the table says is due when the timer fires, with at most one robot move."""
        try:
            async with self.holding():
                if is_robots_turn := await self._do_what_is_due():
                    self._robot_is_thinking = True
            if is_robots_turn:
                await self._play_for_robot()
        except Unavailable:
            pass
        except Exception:
            logger.exception("Table %s could not move on", self.table.code)
            self._retry_at = time.monotonic() + RETRY_AFTER_BUG_SECONDS
            self.check_soon()

    async def _do_what_is_due(self) -> bool:
        """Returns whether a robot should now play."""
        if open_tables.get(self.table.code) is self:
            await self.repair()
        if not self.audience:
            return False
        if (deadline := self._tick_due_at()) and deadline <= time.time():
            await self.apply(Tick())
        due = self._robot_due_at()
        return due is not None and due <= time.time()

    async def _play_for_robot(self) -> None:
        """The table may change while the robot thinks, and its move is then refused as stale."""
        try:
            move = await thinking.robot_move(self.table)
        finally:
            self._robot_is_thinking = False
        async with self.holding():
            with suppress(Stale):
                if self.audience:
                    await self.apply(move)
