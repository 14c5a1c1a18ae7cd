"""The ICE servers that help browsers reach each other."""

import re

from django.core.exceptions import ImproperlyConfigured

from .environment import number, pasted, switch, text


def _urls(name: str, usual_scheme: str) -> list[str]:
    """Reads a list of URLs as providers show them: as a JavaScript list, with //, or with no scheme."""
    listed = re.sub(r"""^\[(?=\s*["'])|(?<=["',\s])\]$""", "", pasted(name))
    urls = [url.replace("://", ":", 1).rstrip("/") for url in re.findall(r"""[^\s,;"']+""", listed)]
    return [
        url if re.match(r"[a-z]+:(?!\d+$)", url, re.IGNORECASE) else f"{usual_scheme}:{url}" for url in urls
    ]


SWIPE_STUN_URLS = _urls("SWIPE_STUN_URLS", "stun")
SWIPE_TURN_URLS = _urls("SWIPE_TURN_URLS", "turn")
SWIPE_TURN_SECRET = text("SWIPE_TURN_SECRET")
SWIPE_TURN_USERNAME = pasted("SWIPE_TURN_USERNAME")
SWIPE_TURN_PASSWORD = pasted("SWIPE_TURN_PASSWORD")
SWIPE_TURN_SECONDS = number("SWIPE_TURN_SECONDS", 3600, least=10)
SWIPE_RELAY_ONLY = switch("SWIPE_RELAY_ONLY", default=False)

if bool(SWIPE_TURN_USERNAME) != bool(SWIPE_TURN_PASSWORD):
    raise ImproperlyConfigured(
        "SWIPE_TURN_USERNAME and SWIPE_TURN_PASSWORD go together. Set both, or neither."
    )
