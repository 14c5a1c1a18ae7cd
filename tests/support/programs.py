"""Finds the system programs that some suites need, and runs them on loopback."""

import fcntl
import os
import random
import shutil
import socket
import tempfile
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
_PORTS = iter(random.SystemRandom().sample(range(10_000, 30_000), 5_000))
_CLAIMS = os.open(Path(tempfile.gettempdir()) / f"swipe-test-ports-{os.getuid()}", os.O_RDWR | os.O_CREAT)


def need(*names):
    """The path of the first of these programs that is installed. Skips the test without one."""
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]),
    ]
    for name in names:
        if path := shutil.which(name, path=os.pathsep.join(folders)):
            return path
    pytest.skip(f"{names[0]} is not installed")


def free_port():
    """Below the range that the system hands out, and this process's own, so a restart finds it still free."""
    while True:
        port = next(_PORTS)
        with socket.socket() as probe:
            try:
                # One byte for each port. Parallel workers share the file, and a lock ends with its process.
                fcntl.lockf(_CLAIMS, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def until(check, what="the condition", seconds=60):
    """Waits for `check` to give something true, and returns it."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result
