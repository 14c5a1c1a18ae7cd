"""`swipe serve`, or the application under another ASGI server, as a real process."""

import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path

import psycopg

from .forking import Forked
from .programs import ROOT, free_port, until

APPLICATION = "swipe_site.asgi:application"
PROGRAMS = {
    "daphne": ["manage.py", "serve", "--port"],
    "uvicorn": ["manage.py", "serve", "--server", "uvicorn", "--port"],
    "bare uvicorn": ["-m", "uvicorn", APPLICATION, "--no-proxy-headers", "--port"],
    "bare daphne": ["-m", "daphne", APPLICATION, "--port"],
}
SERVERS = ["daphne", "uvicorn"]
# The server of every test that does not name one.
USUAL = os.environ.get("TEST_SERVER", "daphne")

# A background job ignores Ctrl-C, and so would every server that it started. A handler is not inherited.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Server:
    def __init__(self, data_dir, *, program=USUAL, launcher=(), root=ROOT, may_fork=False, **variables):
        """`launcher` is a command that ends by running its arguments, such as `unshare`.

        `may_fork` starts sooner, but is not for measuring memory or for testing how a process ends.
        """
        self.may_fork = may_fork
        self.program, self.launcher, self.root = program, launcher, root
        self.data_dir = data_dir
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = data_dir / f"server-{self.port}.log"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "tests.support.settings",
            "SWIPE_TEST_SERVER": "1",
            "SWIPE_DATA_DIR": str(data_dir),
            "SWIPE_RATE_LIMITS": "off",
            "PYTHONUNBUFFERED": "1",
            **variables,
        }
        self.process = None

    def start(self, *, wait=True):
        self.process = self._run(
            [*PROGRAMS[self.program], str(self.port)], self.root, self.log_path, self.launcher
        )
        return self.wait() if wait else self

    def _run(self, arguments, root, log_path, launcher=()):
        with log_path.open("a") as log:
            if self.may_fork and (arguments[0], root) == ("manage.py", ROOT) and not launcher:
                return Forked(arguments, root, self.environment, log_path)
            command = [*launcher, sys.executable, *arguments]
            return subprocess.Popen(command, cwd=root, env=self.environment, stdout=log, stderr=log)

    def wait(self):
        until(self._is_ready, "the server", seconds=120)
        return self

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def health(self):
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=30) as answer:
                return answer.status
        except urllib.error.HTTPError as error:
            return error.code

    @property
    def log(self):
        return self.log_path.read_text()

    def swipe(self, *arguments):
        """Runs a `swipe` command with this server's settings, and returns what it printed."""
        with tempfile.NamedTemporaryFile("r") as printed:
            status = self._run(["manage.py", *arguments], ROOT, Path(printed.name)).wait()
            assert status == 0, printed.read()
            return printed.read()

    def sql(self, statement, *values):
        """Runs one statement, with %s placeholders, on this server's database."""
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(self.data_dir / "swipe.sqlite3", timeout=30, isolation_level=None)
            statement = statement.replace("%s", "?")
        with closing(connection):
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else []
