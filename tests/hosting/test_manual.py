"""Every command in the hosts' pages runs as written. Those with `sudo` run in tests/installed_site.py."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support import manual
from tests.support.deployment import LOCAL_IP, PUBLIC_IP, copy_of_deploy
from tests.support.programs import ROOT, free_port, is_listening, need, until

NOT_HERE = re.compile(
    "|".join(
        [
            r"sudo ",
            # For other systems, or they need the internet.
            r"py |brew |winget |git (clone|pull)$|pip install ",
            # Caddy would ask for a public certificate. test_behind_caddy.py runs this file.
            r".* caddy run --config deploy/caddy/Caddyfile$",
            # Test runs of their own.
            r"make (chaos|test-install)$",
        ]
    )
)
SERVES = re.compile(r"\b(make run|serve|uvicorn)\b")
SHARES = re.compile(r"make share|--share")
# Compose's own work is taken on trust, but not what it is given to run.
DOCKER = """[ "$1" = compose ] || exit 1
case "$*" in
  *--services) echo app1 ;;
  *" app1 swipe"*) while [ "$1" != swipe ]; do shift; done; shift; exec {swipe} "$@" ;;
esac"""


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o700)


class Terminal:
    """In a clone, on a computer whose own Python has none of Swipe's libraries, and that has no tunnel."""

    def __init__(self, folder, data_dir):
        self.clone, self.programs = folder / "clone", folder / "bin"
        copy_of_deploy(self.clone)
        (self.clone / "scripts").mkdir()
        for name in ("Makefile", "manage.py", "requirements.txt", "scripts/start.py"):
            shutil.copy(ROOT / name, self.clone / name)
        python = f"PYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.quote(sys.executable)}"
        script(self.clone / ".venv/bin/python", f'{python} "$@"')
        (self.clone / ".venv/run.stamp").touch()
        script(self.programs / "python3", f'exec {shlex.quote(sys.executable)} -S "$@"')
        self.swipe = f".venv/bin/python {shlex.quote(str(ROOT / 'manage.py'))}"
        script(self.programs / "docker", DOCKER.format(swipe=f"../{self.swipe}"))
        for name in ("make", "cat", "chmod", "dirname", "find", "grep", "od", "sort", "touch", "tr"):
            (self.programs / name).symlink_to(need(name))
        self.port = free_port()
        self.environment = {
            "PATH": str(self.programs),
            "SWIPE_DATA_DIR": str(data_dir),
            "PUBLIC_IP": PUBLIC_IP,
            "LOCAL_IP": LOCAL_IP,
        } | dict.fromkeys(("PORT", "UVICORN_PORT"), str(self.port))

    def install_with_pip(self):
        script(self.programs / "swipe", f'exec {self.swipe} "$@"')
        script(self.programs / "uvicorn", 'exec .venv/bin/python -m uvicorn "$@"')

    def type(self, command):
        """Without what is in brackets, and on a port and an address of the test's own."""
        typed = (
            re.sub(r" \[.*\]", "", command).replace("8000", str(self.port)).replace("0.0.0.0", "127.0.0.1")
        )
        folder = self.clone / "deploy" if re.match(r"docker |\./", typed) else self.clone
        log = self.clone / "printed"
        with log.open("w") as printed:
            options = {"stdin": subprocess.DEVNULL, "stdout": printed, "stderr": printed}
            shell = subprocess.Popen(
                typed, shell=True, cwd=folder, env=self.environment, start_new_session=True, **options
            )
        try:
            if SHARES.search(typed):
                shell.wait(120)
                assert "cloudflared" in log.read_text(), f"{command}\n{log.read_text()}"
            elif SERVES.search(typed):
                until(lambda: shell.poll() is not None or is_listening(self.port), command, seconds=120)
                assert shell.poll() is None, f"{command}\n{log.read_text()}"
            else:
                assert shell.wait(120) == 0, f"{command}\n{log.read_text()}"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
            shell.wait()
            until(lambda: not is_listening(self.port), "the server to end")


def to_run(page):
    return [command for command in dict.fromkeys(manual.commands(page)) if not NOT_HERE.match(command)]


@pytest.mark.parametrize("page", list(filter(to_run, manual.PAGES)), ids=lambda page: page.name)
def test_every_command_runs_as_written(page, tmp_path, new_data_dir, request):
    terminal = Terminal(tmp_path, new_data_dir())
    if page.name == "servers.md":
        terminal.install_with_pip()
    for command in to_run(page):
        if command.startswith("export DATABASE_URL="):
            terminal.environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        else:
            terminal.type(command)
