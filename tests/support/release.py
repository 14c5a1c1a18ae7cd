"""An earlier release, unpacked from git and run with today's libraries."""

import importlib
import io
import subprocess
import sys
import tarfile
from types import ModuleType

import pytest

from .programs import ROOT

PREVIOUS = "520937e"


def unpack(folder, commit=PREVIOUS):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"git does not have the release {commit} here")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def swipe(server, *arguments, **variables):
    """Runs a `swipe` command of the release that this server runs."""
    command = [sys.executable, "manage.py", *arguments]
    environment = server.environment | variables
    done = subprocess.run(command, cwd=server.root, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()


def back_up(server, path):
    swipe(server, "backup", path)
    return path


def restore(server, path):
    # On PostgreSQL, e8a8d90 checks a kept table's foreign keys before it has loaded all the rows.
    swipe(server, "restore", path, PGOPTIONS="-c session_replication_role=replica")


def own_client(folder):
    """The unpacked release's `tests.support.player`, which cannot have learned anything since."""
    package = sys.modules["released_support"] = ModuleType("released_support")
    package.__path__ = [str(folder / "tests/support")]
    return importlib.import_module("released_support.player")
