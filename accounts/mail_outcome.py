"""Remembers whether the mail server accepted the last real mail, which `mail_trial` cannot find out."""

from contextlib import suppress
from typing import Literal

import msgspec
from django.conf import settings

Outcome = Literal["taken", "refused"]


def note(server_name: str, outcome: Outcome) -> None:
    # A mail that has gone must not be sent again because the disk is full.
    with suppress(OSError):
        settings.SWIPE_LAST_MAIL_FILE.write_bytes(msgspec.json.encode({server_name: outcome}))


def last(server_name: str) -> Outcome | None:
    try:
        noted = msgspec.json.decode(settings.SWIPE_LAST_MAIL_FILE.read_bytes(), type=dict[str, Outcome])
    except (OSError, msgspec.DecodeError):
        return None
    return noted.get(server_name)
