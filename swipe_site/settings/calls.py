"""The ICE servers that help browsers reach each other."""

from django.core.exceptions import ImproperlyConfigured

from .environment import text

SWIPE_STUN_URLS = text("SWIPE_STUN_URLS").replace(",", " ").split()
SWIPE_TURN_URLS = text("SWIPE_TURN_URLS").replace(",", " ").split()
SWIPE_TURN_SECRET = text("SWIPE_TURN_SECRET")
SWIPE_RELAY_ONLY = text("SWIPE_RELAY_ONLY").lower() == "on"

_seconds = text("SWIPE_TURN_SECONDS", "3600")
if not _seconds.isdecimal() or int(_seconds) < 10:
    raise ImproperlyConfigured(f"SWIPE_TURN_SECONDS must be a whole number from 10 up, not {_seconds!r}.")
SWIPE_TURN_SECONDS = int(_seconds)
