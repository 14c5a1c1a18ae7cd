"""`swipe` commands with a server's settings, for when more than their success matters."""

import os
import re
import subprocess
import sys
from pathlib import Path

from .programs import ROOT


def run(server, *arguments, **options):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=server.environment, capture_output=True, check=False, **options)


def refusal(server, *arguments):
    printed = server.data_dir / "refusal.log"
    printed.write_text("")
    status = server._run(["manage.py", *arguments], ROOT, printed).wait(60)
    assert status == 1, printed.read_text()
    assert "Traceback" not in printed.read_text(), printed.read_text()
    return printed.read_text()


def paste_the_advice(server, said):
    """Runs the command in a message as a host would: in a new terminal, in some other folder."""
    [command] = re.findall(r"^    (.* restore .*)$", said, re.MULTILINE)
    environment = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    environment["DATABASE_URL"] = server.environment.get("DATABASE_URL", "")
    done = subprocess.run(command, shell=True, cwd="/", env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
