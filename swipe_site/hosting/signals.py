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
# A terminal and a parent process may both pass on one Ctrl-C.
ECHO_SECONDS = 0.3


def on_shutdown(callback: Callable[[], None]) -> None:
    """The callback runs in a signal handler. The server's own handler follows it."""
    if threading.current_thread() is not threading.main_thread():
        return
    # Unlike a lock or an event, it is safe to use in a handler.
    heard: SimpleQueue[int] = SimpleQueue()

    def before(servers: Callable[[int, FrameType | None], Any]) -> Callable[[int, FrameType | None], None]:
        def handler(number: int, frame: FrameType | None) -> None:
            heard.put(number)
            # The loop may have closed already.
            with suppress(RuntimeError):
                callback()
            servers(number, frame)

        return handler

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(servers := signal.getsignal(number)) and servers is not signal.default_int_handler:
            signal.signal(number, before(servers))
    threading.Thread(target=_exit_in_time, args=[heard], name="exit", daemon=True).start()


def _exit_in_time(heard: SimpleQueue[int]) -> None:
    """A thread that waits for a frozen database cannot be stopped, and Python would wait for it. Leaving
    it loses nothing that anyone was shown."""
    heard.get()
    threading.Event().wait(ECHO_SECONDS)
    while not heard.empty():
        heard.get()
    with suppress(Empty):
        heard.get(timeout=EXIT_SECONDS - ECHO_SECONDS)
    logger.warning("Stopping without waiting any longer")
    os._exit(0)
