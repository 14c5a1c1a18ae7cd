"""`swipe serve`, or the application under another ASGI server, as a real process."""

import os
import signal
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import closing

import psycopg

from .programs import ROOT, free_port, until

APPLICATION = "swipe_site.asgi:application"
PROGRAMS = {
    "serve": ["manage.py", "serve", "--port"],
    "uvicorn": ["-m", "uvicorn", APPLICATION, "--no-proxy-headers", "--port"],
    "daphne": ["-m", "daphne", APPLICATION, "--port"],
}

# A background job ignores Ctrl-C, and so would every server that it started. A handler is not inherited.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Server:
    def __init__(self, data_dir, *, program="serve", launcher=(), root=ROOT, **variables):
        """`launcher` is a command that ends by running its arguments, such as `unshare`."""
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
        with self.log_path.open("a") as log:
            command = [*self.launcher, sys.executable, *PROGRAMS[self.program], str(self.port)]
            self.process = subprocess.Popen(
                command, cwd=self.root, env=self.environment, stdout=log, stderr=log
            )
        return self.wait() if wait else self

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
        command = [sys.executable, ROOT / "manage.py", *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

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
