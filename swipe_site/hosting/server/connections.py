"""Limits on HTTP connections. Either server would take any number, and wait for ever on a client that
sends half a request or stops reading its answer."""

import time
from collections.abc import Callable, Iterable

from django.conf import settings

from realtime import limits, tasks
from realtime.address import client_address
from swipe_site.hosting.tuning import raise_file_limit

OPEN_FILES = raise_file_limit()
# Half is left for WebSockets, the database and files.
MOST = OPEN_FILES // 2
# On Windows, a process that opens one connection too many stops.
MOST_WITH_WEBSOCKETS = OPEN_FILES - 64

# These are dictionaries because they keep the oldest connection first.
_all: dict["Connection", None] = {}
_by_address: dict[str, dict["Connection", None]] = {}


class Connection:
    """Past a limit, the oldest connection that is waiting for its client gives way to the new one."""

    def __init__(self, host: str, abort: Callable[[], None], websockets: int = 0) -> None:
        self._address, self._abort = client_address(host, ""), abort
        self.is_idle = False
        self.deadline: float | None = time.monotonic() + limits.REQUEST_SECONDS
        """When the connection is cut if the client does nothing. None while the server is working on an
        answer.
        """
        neighbours = _by_address.setdefault(self._address, {})
        _all[self] = neighbours[self] = None
        # Behind a proxy, every connection is the proxy's.
        by_address = settings.SWIPE_RATE_LIMITS and not settings.SWIPE_PROXY_COUNT
        if by_address and len(neighbours) > limits.CONNECTIONS_PER_ADDRESS:
            _cut_oldest(neighbours)
        elif len(_all) > min(MOST, MOST_WITH_WEBSOCKETS - websockets):
            _cut_oldest(_all)

    def receiving(self) -> None:
        if self.is_idle:
            self.is_idle, self.deadline = False, time.monotonic() + limits.REQUEST_SECONDS

    def answering(self) -> None:
        self.is_idle, self.deadline = False, None

    def waiting_for_reader(self) -> None:
        self.deadline = time.monotonic() + limits.IDLE_SECONDS

    def answered(self) -> None:
        self.is_idle, self.deadline = True, time.monotonic() + limits.IDLE_SECONDS

    def forget(self) -> None:
        """Stops tracking a connection that has closed, or become a WebSocket."""
        if self in _all:
            del _all[self], _by_address[self._address][self]
            if not _by_address[self._address]:
                del _by_address[self._address]

    def cut(self) -> None:
        self.forget()
        self._abort()


def _cut_oldest(connections: Iterable[Connection]) -> None:
    next(connection for connection in connections if connection.deadline is not None).cut()


@tasks.every(2)
async def cut_overdue() -> None:
    async for connections in tasks.in_slices(_all):
        for connection in connections:
            if connection in _all and connection.deadline and connection.deadline < time.monotonic():
                connection.cut()
