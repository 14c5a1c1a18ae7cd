"""Tells a socket its reader's language, by the rule that pages follow: the cookie, then Accept-Language.
A TV has its own, which it gives as `?language=`."""

from typing import Any
from urllib.parse import parse_qs

from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils.translation import get_language_from_request

from accounts.languages import offered


def with_language(application: Any) -> Any:
    """Wraps an ASGI application, which then finds `scope["language"]`."""

    async def wrapped(scope: Any, receive: Any, send: Any) -> None:
        asked = parse_qs(scope.get("query_string", b"").decode("latin-1")).get("language", [""])[0]
        scope["language"] = offered(asked) or _language(dict(scope["headers"]))
        await application(scope, receive, send)

    return wrapped


def _language(headers: dict[bytes, bytes]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return get_language_from_request(request).lower()
