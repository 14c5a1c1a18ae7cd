"""Checks a tunnel's public address now and then, since the program can keep running after its tunnel dies."""

import time
from collections.abc import Callable
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import urlopen

from accounts import tls

EVERY_SECONDS = 15.0
PATIENCE_SECONDS = 10
FAILURES_IN_A_ROW = 4
# These statuses mean that the tunnel is gone. A new one would not mend others, such as Swipe's own 503.
_NO_TUNNEL = (404, 502, 530)

NEVER_REACHED = (
    "This computer cannot open the link. If a phone on mobile data can, this network blocks it. "
    "If not, press Ctrl-C and start again."
)


class Lookout:
    def __init__(self, address: str, say: Callable[[str], None]) -> None:
        self._address, self._say = address, say
        self._failures = 0
        self._has_answered = False
        self._next_at = time.monotonic() + EVERY_SECONDS

    def look(self) -> None:
        """Call it often. It does nothing until a try is due."""
        if time.monotonic() < self._next_at:
            return
        self._failures = 0 if self._is_reached() else self._failures + 1
        self._next_at = time.monotonic() + EVERY_SECONDS
        if self._failures == FAILURES_IN_A_ROW and not self._has_answered:
            self._say(NEVER_REACHED)

    @property
    def sees_it_dead(self) -> bool:
        """Only an address that has answered before counts as dead, since some home networks block it."""
        return self._has_answered and self._failures >= FAILURES_IN_A_ROW

    @property
    def sees_it_alive(self) -> bool:
        return not self._failures

    def give_it_time(self) -> None:
        """Restarts the count of failures, without treating the tunnel as alive."""
        self._failures = 1

    def _is_reached(self) -> bool:
        try:
            urlopen(
                f"{self._address}/healthz", timeout=PATIENCE_SECONDS, context=tls.client_context()
            ).close()
        except HTTPError as answer:
            answer.close()
            self._has_answered = True
            return answer.code not in _NO_TUNNEL
        except (OSError, HTTPException):
            return False
        self._has_answered = True
        return True
