"""Settings for a server that, on SIGUSR1, prints the kinds of object that only a collection could free."""

import gc
import signal

from .settings import *  # noqa: F403


def report(*_):
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    print("Garbage:", sorted({type(thing).__name__ for thing in gc.garbage}))


signal.signal(signal.SIGUSR1, report)
