"""The two servers behind `swipe serve`. Each module adds to its library only the limits that an application
cannot set for itself, and has a `serve` function of the same shape."""

from collections.abc import Awaitable
from typing import Any

from realtime.outbox import SEND_NEVER_WAITS

BACKLOG = 1024


class CannotListen(Exception):
    pass


def load_application() -> Any:
    from swipe_site.asgi import application

    def guarded(scope: dict[str, Any], receive: Any, send: Any) -> Awaitable[None]:
        # Both servers cut off a socket whose client has left too much unread, and never wait for it.
        scope[SEND_NEVER_WAITS] = True
        return application(scope, receive, send)

    return guarded
