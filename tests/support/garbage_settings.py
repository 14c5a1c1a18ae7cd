"""Settings for a server that, on SIGUSR1, collects its garbage and reports the kinds of object left."""

import gc
import json
import signal

from .settings import *  # noqa: F403


def report(*_):
    gc.collect()
    print("Objects:", json.dumps(sorted({type(each).__name__ for each in gc.get_objects()})))


signal.signal(signal.SIGUSR1, report)
