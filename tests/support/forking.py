"""Runs `swipe` in a process of its own, forked from one that has already imported the libraries.

Imports are most of a start, and the suite makes over a hundred. Nothing of Swipe's is loaded beforehand.
"""

import gc
import multiprocessing
import os
import sys

# Not Daphne's server: importing it makes an event loop, which forks would share.
LIBRARIES = [
    "autobahn.twisted.websocket",
    "babel.messages.mofile",
    "babel.messages.pofile",
    "babel.numbers",
    "channels.generic.websocket",
    "cryptography.x509",
    "dicebear",
    "django.contrib.admin",
    "django.core.handlers.asgi",
    "django.core.management.commands.migrate",
    "django.db.backends.postgresql.base",
    "django.db.backends.sqlite3.base",
    "environ",
    "filelock",
    "icalendar",
    "jwt",
    "msgspec",
    "oauthlib.openid",
    "prometheus_client",
    "psutil",
    "psycopg_pool",
    "pygments.lexers",
    "redis.asyncio",
    "requests",
    "segno",
    "servestatic",
    "smtplib",
    "twisted.internet.endpoints",
    "twisted.web.http",
    "unittest.mock",
    "xlsxwriter",
]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, *LIBRARIES])


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, folder, environment, log_path):
        self._process = _FORKS.Process(
            target=_run, args=(arguments, folder, environment, log_path), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def send_signal(self, number):
        os.kill(self.pid, number)

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds=None):
        self._process.join(seconds)
        assert self.poll() is not None, "the process did not end"
        return self.poll()


def _run(arguments, folder, environment, log_path):
    # A collection writes to every object that it visits, so this process would copy all the libraries.
    gc.freeze()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    log = os.open(log_path, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
        stream.reconfigure(line_buffering=True)
    sys.argv = [str(argument) for argument in arguments]

    from swipe_site.command import main

    main()
