"""Reads links as messengers and mail scanners pass them on: encoded again, wrapped, or broken in two."""

import re
import unicodedata
from urllib.parse import unquote

from django.urls import reverse

from .models import INVITATION_KEY_LENGTH, SHORTEST_CHOSEN_KEY

# A scanner encodes a link to wrap it, and may itself have been given a wrapped one.
_MOST_ENCODINGS = 3
RESET_KEY = r"[0-9a-z]+-[0-9a-f]{32}"
_RESET = re.compile(rf"/accounts/password/reset/key/([0-9a-z]+)-({RESET_KEY})")
_INVITATION_KEY = f"[0-9a-z]{{{SHORTEST_CHOSEN_KEY},{INVITATION_KEY_LENGTH}}}"
_INVITATION = re.compile(rf"/accounts/(invitation|first-admin).*?key=({_INVITATION_KEY})")


def unbent(link: str) -> str:
    """The link with nothing encoded, and without spaces, line breaks or invisible marks."""
    for _ in range(_MOST_ENCODINGS):
        link = unquote(link)
    return "".join(c for c in link if not c.isspace() and unicodedata.category(c) not in ("Cc", "Cf"))


def invitation_key(link: str) -> str:
    found = _INVITATION.search(unbent(link).lower())
    return found[2] if found else ""


def account_page(link: str) -> str | None:
    """Where the link leads on this site, if it is an invitation or a reset link."""
    plain = unbent(link).lower()
    if found := _INVITATION.search(plain):
        return f"{reverse(found[1].replace('-', '_'))}?key={found[2]}"
    if found := _RESET.search(plain):
        return reverse("account_reset_password_from_key", args=found.groups())
    return None
