"""Settings for a server whose timers run ahead by the seconds in the data folder's `skipped` file."""

import os
import sys
import time
from pathlib import Path

from .settings import *  # noqa: F403

_SKIPPED, _real_monotonic = Path(os.environ["SWIPE_DATA_DIR"], "skipped"), time.monotonic


def _monotonic():
    return _real_monotonic() + (float(_SKIPPED.read_text()) if _SKIPPED.exists() else 0)


time.monotonic = _monotonic
# uvloop's timers have a clock of their own, so uvicorn must do without it.
sys.modules["uvloop"] = None
