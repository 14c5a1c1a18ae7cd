"""Makes any log record safe to keep and to show, whichever library wrote it.

A record is one line that starts with its time. Only a traceback or a printed mail adds more, all indented.
"""

import logging
import os
import re
import threading
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import console
from django.db import OperationalError
from redis import exceptions as redis

from realtime.metrics import LOG_RECORDS
from swipe_site.pasted_urls import passwords_in

INDENT = "    "
LONGEST_MESSAGE = 1000
# A shorter secret is not hidden, since blanking out ordinary words would give it away.
SHORTEST_SECRET = 8
REPEATS_SHOWN = 3
REPEAT_SECONDS = 60

_HIDDEN = [
    (re.compile(r"(://[^\s:/]*:)[^\s/]+@"), r"\1[hidden]@"),
    (re.compile(r"(/reset/+key/|/calendar/)\S+", re.IGNORECASE), r"\1[hidden]"),
    # A messenger or a mail scanner can encode a link's # or ?, or drop it, and so put its token in the path.
    (re.compile(r"(?i)(/(?:me|move|invitation|first-admin))(?![a-z])\S{20,}"), r"\1/[hidden]"),
    (re.compile(r"\?[\w.%-]+=\S*"), "?[hidden]"),
    # An exception's message can quote hidden cards.
    (re.compile(r"\b(?:[A2-9TJQK][CDHS]|XX)+\b"), "[card]"),
]
_OUTAGES = (redis.ConnectionError, redis.TimeoutError, ConnectionRefusedError)


def _secrets() -> Iterator[str]:
    yield settings.SECRET_KEY
    for name, value in os.environ.items():
        if name.startswith("SWIPE_") and ("SECRET" in name or "PASSWORD" in name):
            yield value.strip()
        elif name.endswith("_URL"):
            yield from passwords_in(value.strip("\"' "))


def printable(text: str) -> str:
    """Line breaks and terminal codes become their escapes."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class SafeFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__()
        self._secrets = [secret for secret in _secrets() if len(secret) >= SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {self._safe(record.getMessage())}"
        if left_out := getattr(record, "left_out", 0):
            line += f" (and {left_out} like it since the last one shown)"
        if (error := _error_of(record)) is None:
            return line
        # A traceback adds nothing when a service is simply down.
        if isinstance(error, _OUTAGES) or (isinstance(error, OperationalError) and "connect" in str(error)):
            return f"{line} ({self._summary(error)})"
        return f"{line}\n{indent(self._traceback(error), INDENT)}"

    def _safe(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        text = text[:LONGEST_MESSAGE]
        for pattern, replacement in _HIDDEN:
            text = pattern.sub(replacement, text)
        return printable(text)

    def _summary(self, error: BaseException) -> str:
        # Only the first line is kept, since PostgreSQL's details can quote a whole row.
        words = str(error).partition("\n")[0]
        kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
        return f"{kind}: {self._safe(words)}"

    def _traceback(self, error: BaseException) -> str:
        chain = [error]
        while (cause := _cause_of(chain[-1])) and cause not in chain:
            chain.append(cause)
        return "\nwhich led to:\n".join(
            f"Traceback (most recent call last):\n{''.join(traceback.format_tb(link.__traceback__))}"
            + self._summary(link)
            for link in reversed(chain)
        )


def _error_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _cause_of(error: BaseException) -> BaseException | None:
    return error.__cause__ if error.__suppress_context__ else error.__context__


@dataclass
class _Run:
    began: float
    shown: int = 0
    left_out: int = 0


class Repeats(logging.Filter):
    """Shows the same warning or error a few times a minute, so that an outage does not bury all else."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: dict[object, _Run] = {}
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        LOG_RECORDS.labels(record.levelname.lower()).inc()
        now = time.monotonic()
        with self._lock:
            run = self._runs.setdefault(_origin(record), _Run(now))
            if now - run.began >= REPEAT_SECONDS:
                run.began, run.shown = now, 0
            if run.shown >= REPEATS_SHOWN:
                run.left_out += 1
                return False
            record.left_out, run.left_out = run.left_out, 0
            run.shown += 1
        return True


def _origin(record: logging.LogRecord) -> object:
    """A key for repeats. It is made only of places in the code, so the number of keys is bounded."""
    error = _error_of(record)
    frames = list(traceback.walk_tb(error.__traceback__)) if error else []
    raised_at = [(frame.f_code.co_filename, line) for frame, line in frames[-1:]]
    return record.name, record.pathname, record.lineno, type(error), *raised_at


class PrintedMail(console.EmailBackend):
    """Mail for a site with no mail server. It can hold what a player typed, so it is indented too."""

    def write_message(self, message: EmailMessage) -> None:
        lines = [
            f"To: {', '.join(message.to)}",
            f"Subject: {message.subject}",
            "",
            *message.body.splitlines(),
        ]
        text = "".join(f"{INDENT}{printable(line)}\n" for line in lines)
        stamp = logging.Formatter().formatTime(logging.makeLogRecord({}))
        self.stream.write(f"{stamp} INFO mail EMAIL_URL is not set, so this was not sent:\n{text}")
