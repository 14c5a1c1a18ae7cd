"""An earlier release, unpacked from git and run with today's libraries.

It is for saving samples and for benchmarks. No test may use it, since a source archive has no history.
"""

import io
import subprocess
import sys
import tarfile

from .programs import ROOT

PREVIOUS = "520937e"


def unpack(folder, commit=PREVIOUS):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        sys.exit(f"This needs a full clone, since git does not have the release {commit} here.")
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
