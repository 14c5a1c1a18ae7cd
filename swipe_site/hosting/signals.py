"""Hears SIGINT and SIGTERM before the ASGI server does, and makes sure that the process then ends."""

import logging
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any

logger = logging.getLogger(__name__)

EXIT_SECONDS = 4.5
# One Ctrl-C can arrive twice, from the terminal and from a parent process.
ECHO_SECONDS = 0.3


def on_shutdown(callback: Callable[[], None]) -> None:
    """The callback runs in a signal handler. The server's own handler follows it."""
    if threading.current_thread() is not threading.main_thread():
        return
    # A SimpleQueue is safe to use in a signal handler, unlike a lock or an event.
    heard: SimpleQueue[int] = SimpleQueue()

    def before(
        server_handler: Callable[[int, FrameType | None], Any],
    ) -> Callable[[int, FrameType | None], None]:
        def handler(number: int, frame: FrameType | None) -> None:
            heard.put(number)
            # The loop may have closed already.
            with suppress(RuntimeError):
                callback()
            server_handler(number, frame)

        return handler

    for number in (signal.SIGINT, signal.SIGTERM):
        if (
            callable(server_handler := signal.getsignal(number))
            and server_handler is not signal.default_int_handler
        ):
            signal.signal(number, before(server_handler))
    threading.Thread(target=_exit_in_time, args=[heard], name="exit", daemon=True).start()


def _exit_in_time(heard: SimpleQueue[int]) -> None:
    """Forces an exit at a second signal, or EXIT_SECONDS after the first.

    Python would wait for ever for a thread that is stuck on a frozen database. Nothing that a player was
    shown is lost, since moves are stored before they are shown.
    """
    heard.get()
    threading.Event().wait(ECHO_SECONDS)
    while not heard.empty():
        heard.get()
    with suppress(Empty):
        heard.get(timeout=EXIT_SECONDS - ECHO_SECONDS)
    logger.warning("Stopping without waiting any longer")
    os._exit(0)
