"""Settings for a server that, on SIGUSR1, reports the kinds of object that it holds, and the kinds that
only a collection could free."""

import gc
import json
import signal

from .settings import *  # noqa: F403


def kinds(things):
    return sorted({kind.__name__ for own in set(map(type, things)) for kind in own.__mro__})


def report(*_):
    held = kinds(gc.get_objects())
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    print("Objects:", json.dumps({"held": held, "garbage": kinds(gc.garbage)}))


signal.signal(signal.SIGUSR1, report)
