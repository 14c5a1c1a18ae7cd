"""The tests' settings, with a clock that starts at TEST_CLOCK, so that a saved site never grows old."""

import os
from datetime import datetime

import time_machine

from tests.support.settings import *  # noqa: F403

time_machine.travel(datetime.fromisoformat(os.environ["TEST_CLOCK"]).timestamp()).start()
