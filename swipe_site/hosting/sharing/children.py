"""Programs that must not outlive this one."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import swipe_site
from swipe_site.hosting.signals import EXIT_SECONDS

_PR_SET_PDEATHSIG = 1


def start(command: list[str], **options: Any) -> "subprocess.Popen[Any]":
    if sys.platform == "linux":
        # On Linux the child is stopped even if this process is killed with no time to tidy up.
        prctl = ctypes.CDLL(None).prctl
        options["preexec_fn"] = lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)


def start_swipe(arguments: list[str], variables: dict[str, str], **options: Any) -> "subprocess.Popen[Any]":
    """Starts a `swipe` command from this same code, whether or not it is installed."""
    paths = [str(Path(swipe_site.__file__).parent.parent), os.environ.get("PYTHONPATH")]
    environment = os.environ | variables | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
    command = [sys.executable, "-P", "-c", "from swipe_site.command import main; main()", *arguments]
    return start(command, env=environment, **options)


def stop(*children: "subprocess.Popen[Any]") -> None:
    """Signals all the children at once, since the server takes a late signal for a second Ctrl-C."""
    deadline = time.monotonic() + EXIT_SECONDS + 1
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
