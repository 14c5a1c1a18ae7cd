"""Settings for a server whose clock is out by the seconds in the data folder's `clock-error` file."""

import os
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

from .settings import *  # noqa: F403

_ERROR, _real_time = Path(os.environ["SWIPE_DATA_DIR"], "clock-error"), time.time


def _time():
    return _real_time() + float((_ERROR.exists() and _ERROR.read_text()) or 0)


time.time = _time
timezone.now = lambda: datetime.fromtimestamp(_time(), UTC)
