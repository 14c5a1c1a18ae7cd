"""Which cookie holds the sign-in, for pages and sockets alike."""

from collections.abc import Mapping

from django.conf import settings

# Django's default, which the first release used. Cookies ignore ports, so any other Django site on the
# same host name uses it too. It is read, and never set or deleted.
SHARED_SESSION_COOKIE = "sessionid"


def session_key(cookies: Mapping[str, str]) -> str:
    """Another site's key is in no row of ours, and so signs nobody in."""
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(SHARED_SESSION_COOKIE, "")
