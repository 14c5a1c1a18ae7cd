"""The ICE servers that help browsers reach each other."""

from .environment import text

SWIPE_STUN_URLS = text("SWIPE_STUN_URLS").replace(",", " ").split()
SWIPE_TURN_URLS = text("SWIPE_TURN_URLS").replace(",", " ").split()
SWIPE_TURN_SECRET = text("SWIPE_TURN_SECRET")
SWIPE_TURN_SECONDS = int(text("SWIPE_TURN_SECONDS", "3600"))
SWIPE_RELAY_ONLY = text("SWIPE_RELAY_ONLY").lower() == "on"
