"""The previous release, unpacked from git and run with today's libraries."""

import io
import subprocess
import tarfile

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
