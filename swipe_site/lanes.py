"""How many requests of each kind may run at once. Pages share a process and its interpreter with the
tables, so the costly kinds take turns. docs/hosts/limits.md has the same table for hosts."""

import asyncio
import os
import re
from collections import deque
from dataclasses import dataclass, field

from django.conf import settings

from realtime import limits, tasks

WAIT_SECONDS = 20
Turn = asyncio.Future[bool]


@dataclass(eq=False)
class Lane:
    """Addresses are served in rotation, so that one with many requests delays only its own."""

    name: str
    at_once: int
    waiting_per_address: int
    rate: tuple[int, float] | None = None
    """A burst and a rate a second, for each address. A large body counts as several requests."""
    _running: int = 0
    _waiting: dict[str, deque[Turn]] = field(default_factory=dict)
    _buckets: dict[str, limits.Bucket] = field(default_factory=dict)

    def ask(self, address: str, body_bytes: int) -> Turn:
        """Comes true when it is this request's turn, and false if it is refused. End it with `leave`."""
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
        return bucket.take(1 + body_bytes // limits.BYTES_PER_MESSAGE)

    def _pass_on(self) -> None:
        if not self._waiting:
            self._running -= 1
            return
        address = next(iter(self._waiting))
        turns = self._waiting.pop(address)
        turns.popleft().set_result(True)
        if turns:
            self._waiting[address] = turns


# The first five use the database, and together fit its pool, in settings/services.py.
PAGES = Lane("pages", 4, 200)
# Hashing leaves the interpreter free but takes a core, and the tables need one.
PASSWORDS = Lane("passwords", 2 if (os.cpu_count() or 1) > 2 else 1, 60)
DOWNLOADS = Lane("downloads", 1, 20)
# These wait for some other server.
ERRANDS = Lane("errands", 2, 60)
HEALTH = Lane("health", 1, 60)
TALLIES = Lane("tallies", 1, 20, rate=(300, 20))
PICTURES = Lane("pictures", 1, 400)
FILES = Lane("files", 4, 1000)
LANES = (PAGES, PASSWORDS, DOWNLOADS, ERRANDS, HEALTH, TALLIES, PICTURES, FILES)

# The first match decides. Anything else is in PAGES.
ROUTES = [
    (re.compile(pattern), lane)
    for pattern, lane in [
        (r"\S+ /static/", FILES),
        (r"\S+ /healthz$", HEALTH),
        (r"\S+ /(avatars/|t/[^/]+/qr\.svg$)", PICTURES),
        (r"\S+ /score/tally/$", TALLIES),
        (r"\S+ /(account/data/|score/save/|t/[^/]+/record\.csv)$", DOWNLOADS),
        (r"\S+ /admin/(site-check/)?backup/$", DOWNLOADS),
        (r"POST /admin/(site-check/)?mail/$", ERRANDS),
        (r"\S+ /(api/)?games/[^/]+/rounds/", DOWNLOADS),
        (r"\S+ /accounts/oidc/|(POST|PUT) /admin/.*/reply/$", ERRANDS),
        (r"\S+ /accounts/(logout|password/reset)/$", PAGES),
        (r"(POST|PUT) /(accounts?/|admin/login/|identity/o/api/)", PASSWORDS),
    ]
]


def lane_for(method: str, path: str) -> Lane:
    line = f"{method.upper()} {path}"
    return next((lane for pattern, lane in ROUTES if pattern.match(line)), PAGES)


@tasks.every(60)
async def forget_quiet_addresses() -> None:
    for lane in LANES:
        lane.forget_quiet_addresses()
