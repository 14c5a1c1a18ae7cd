"""How many requests of each kind may run at once. Pages share a process and its interpreter with the
tables, so the costly kinds take turns. A view declares its lane with a decorator, such as
`@lanes.SLOW.runs`, and is otherwise in PAGES. docs/hosts/limits.md lists the lanes for hosts."""

import asyncio
import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

from . import limits, tasks

WAIT_SECONDS = 20
Turn = asyncio.Future[bool]
View = TypeVar("View", bound=Callable[..., Any])


@dataclass(eq=False)
class Lane:
    """Addresses are served in rotation, so that one with many requests delays only its own."""

    name: str
    at_once: int
    waiting_per_address: int
    rate: tuple[int, float] | None = None
    """A burst and a rate a second for each address, counted in whole 4 KB of the requests' bodies."""
    _running: int = 0
    _waiting: dict[str, deque[Turn]] = field(default_factory=dict)
    _buckets: dict[str, limits.Bucket] = field(default_factory=dict)

    def runs(self, view: View) -> View:
        vars(view)["lane"] = self
        return view

    def runs_posts(self, view: View) -> View:
        """For a form that is cheap to show and costly to send."""
        vars(view)["lane_for_posts"] = self
        return view

    def ask(self, address: str, body_bytes: int) -> Turn:
        """Returns a future: True when it is this request's turn, or False if it is refused. Call `leave`
        after.
        """
        turn: Turn = asyncio.get_running_loop().create_future()
        if settings.SWIPE_RATE_LIMITS and not self._admits(address, body_bytes):
            turn.set_result(False)
        elif self._running < self.at_once:
            self._running += 1
            turn.set_result(True)
        else:
            self._waiting.setdefault(address, deque()).append(turn)
        return turn

    def leave(self, address: str, turn: Turn) -> None:
        if not turn.done():
            self._waiting[address].remove(turn)
            if not self._waiting[address]:
                del self._waiting[address]
        elif turn.result():
            self._pass_on()

    def refuse_waiting(self) -> None:
        for turns in self._waiting.values():
            for turn in turns:
                turn.set_result(False)
        self._waiting.clear()

    def forget_quiet_addresses(self) -> None:
        self._buckets = {address: bucket for address, bucket in self._buckets.items() if not bucket.is_full()}

    def _admits(self, address: str, body_bytes: int) -> bool:
        if len(self._waiting.get(address, ())) >= self.waiting_per_address:
            return False
        if self.rate is None:
            return True
        bucket = self._buckets.setdefault(address, limits.Bucket(*self.rate))
        return bucket.take(body_bytes // limits.BYTES_PER_MESSAGE)

    def _pass_on(self) -> None:
        if not self._waiting:
            self._running -= 1
            return
        address = next(iter(self._waiting))
        turns = self._waiting.pop(address)
        turns.popleft().set_result(True)
        if turns:
            self._waiting[address] = turns


# All the lanes together fit the database's pool, in settings/services.py.
# Pages share one GIL, so more at once would serve no more of them, and would slow the storing of each round.
PAGES = Lane("pages", 2, 200)
# Static files and the health check, which must not wait behind pages.
QUICK = Lane("quick", 4, 1000)
# Hashing a password, drawing a picture or adding up a sheet takes a whole core, and the tables need one.
COSTLY = Lane("costly", 2 if (os.cpu_count() or 1) > 2 else 1, 400, rate=(300, 20))
# Whatever may take many seconds: reading a long history, or waiting for another server.
SLOW = Lane("slow", 2, 60)
LANES = (PAGES, QUICK, COSTLY, SLOW)


def lane_for(method: str, path: str) -> Lane:
    if path.startswith("/static/"):
        return QUICK
    try:
        view = resolve(path).func
    except Resolver404:
        return PAGES
    lane: Lane = getattr(view, "lane", PAGES)
    # Django's form views treat PUT as POST.
    return lane if method.upper() in ("GET", "HEAD") else getattr(view, "lane_for_posts", lane)


@tasks.every(60)
async def forget_quiet_addresses() -> None:
    for lane in LANES:
        lane.forget_quiet_addresses()
