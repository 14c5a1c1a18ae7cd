"""The limits on any socket or address, and the two ways of counting a rate. See docs/hosts/limits.md."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache

FRAME_BYTES = 128 * 1024
NESTING = 16
BACKLOG_BYTES = 1024 * 1024
INBOX_BYTES = 4 * 1024 * 1024
SOCKETS_PER_ADDRESS = 400
CONNECTIONS_PER_ADDRESS = 400
REQUEST_SECONDS = 15
# Tunnels (90 s) and Caddy (120 s) reuse idle connections, and must be the ones to close them.
IDLE_SECONDS = 130
# The rest of a longer answer waits in a temporary file.
ANSWER_BYTES_IN_MEMORY = 1024 * 1024
# Joining a call of eight sends a few hundred signals at once.
MESSAGE_BURST = 300
MESSAGES_PER_SECOND = 50
BYTES_PER_MESSAGE = 4096
REFUSALS_BEFORE_CLOSING = 200


def body_bytes() -> int:
    """Twice Django's limit, so that a form that is only somewhat long gets a page that explains."""
    return 2 * int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class Bucket:
    """A rate kept in memory, for one socket."""

    __slots__ = ("at", "burst", "per_second", "tokens")

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self.tokens = float(burst)
        self.at = time.monotonic()

    def take(self, cost: int = 1) -> bool:
        now = time.monotonic()
        self.tokens = min(self.burst, self.tokens + (now - self.at) * self.per_second)
        self.at = now
        if self.tokens < cost:
            return not settings.SWIPE_RATE_LIMITS
        self.tokens -= cost
        return True

    def is_full(self) -> bool:
        return self.take(0) and self.tokens >= self.burst


@dataclass(frozen=True)
class Allowance:
    """A rate counted in the cache, and so across processes. It blocks: call it from a thread."""

    name: str
    count: int
    seconds: int

    def take(self, who: str | int) -> bool:
        if not settings.SWIPE_RATE_LIMITS:
            return True
        key = f"allowance:{self.name}:{who}"
        if cache.add(key, 1, self.seconds):
            return True
        try:
            used = cache.incr(key)
        except ValueError:  # The period ended between the two calls.
            return True
        if used == 1:  # The period ended inside `incr`, so Redis made a key with no expiry.
            cache.touch(key, self.seconds)
        return used <= self.count
