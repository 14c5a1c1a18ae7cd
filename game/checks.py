"""What `swipe check` says about the settings for calls."""

import re
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning

_HOST = r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?"
_URLS = {
    "SWIPE_STUN_URLS": (rf"stuns?:{_HOST}", "stun:cards.example.org:3478"),
    "SWIPE_TURN_URLS": (rf"turns?:{_HOST}(\?transport=(udp|tcp))?", "turn:cards.example.org:3478"),
}


def check_ice_urls(**kwargs: Any) -> list[CheckMessage]:
    """A single URL that a browser cannot parse makes it refuse every call."""
    return [
        Error(
            f"{name} holds {url!r}, which browsers refuse.", hint=f"Write it like {example}.", id="game.E001"
        )
        for name, (pattern, example) in _URLS.items()
        for url in getattr(settings, name)
        if not re.fullmatch(pattern, url, re.IGNORECASE)
    ]


def check_relay(**kwargs: Any) -> list[CheckMessage]:
    needed = {
        "SWIPE_TURN_URLS": settings.SWIPE_TURN_URLS,
        "SWIPE_TURN_SECRET": settings.SWIPE_TURN_SECRET or settings.SWIPE_TURN_PASSWORD,
    }
    missing = [name for name, value in needed.items() if not value]
    if not missing:
        return []
    hint = f"Set {' and '.join(missing)}. See docs/hosts/settings.md."
    if len(missing) == 1:
        problems = {"game.W002": f"The TURN relay is half set up, and is not used: {missing[0]} is empty."}
    else:
        problems = {"game.W001": "There is no TURN relay, so video will fail between some networks."}
    if settings.SWIPE_RELAY_ONLY:
        problems["game.W003"] = "SWIPE_RELAY_ONLY does nothing without a relay: browsers connect directly."
    return [Warning(problem, hint=hint, id=id) for id, problem in problems.items()]
