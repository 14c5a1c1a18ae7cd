"""A virtual screen, for the browsers that have no headless mode."""

import os
import signal
import subprocess
from contextlib import contextmanager

from .programs import need


@contextmanager
def running(*command, **options):
    """Runs a program, and afterwards ends it together with whatever it started."""
    with subprocess.Popen(command, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def virtual_screen():
    """Gives the value for DISPLAY."""
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with running(*command, stdout=subprocess.PIPE) as screen:
        yield f":{screen.stdout.readline().strip()}"
