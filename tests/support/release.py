"""The previous release, unpacked from git and run with today's libraries."""

import importlib
import io
import subprocess
import sys
import tarfile
from types import ModuleType

import pytest

from .programs import ROOT

PREVIOUS = "520937e"


def unpack(folder):
    archive = subprocess.run(["git", "archive", PREVIOUS], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"git does not have the release {PREVIOUS} here")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def back_up(server, path):
    """With the `swipe backup` of the release that this server runs."""
    command = [sys.executable, "manage.py", "backup", path]
    done = subprocess.run(command, cwd=server.root, env=server.environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return path


def own_client(folder):
    """The unpacked release's `tests.support.player`, which cannot have learned anything since."""
    package = sys.modules["released_support"] = ModuleType("released_support")
    package.__path__ = [str(folder / "tests/support")]
    return importlib.import_module("released_support.player")
