"""Finds the system programs that some suites need, and runs them on loopback."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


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
    """Below the range that the system hands out, so a restart finds its port still free."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        with socket.socket() as probe:
            try:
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
