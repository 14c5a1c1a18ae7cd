"""Detects a proxy, tunnel or address that does not match the settings, and says so on the page and in the
log.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import async_only_middleware
from django.utils.translation import gettext_noop
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import stale_pages
from game.links import LOOPBACK
from realtime import process
from realtime.socket import is_own_origin

logger = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

# Sent with a redirect to HTTPS. A browser returns it only over HTTPS, so it shows a redirect that loops.
LOOP_COOKIE = "swipe_https"

NOT_TOLD = gettext_noop(
    "Swipe is behind a tunnel or proxy at %(address)s that it was not told of. Whoever runs it should start "
    "it with SWIPE_URL=%(address)s and SWIPE_PROXY_COUNT=1."
)
OTHER_ADDRESS = gettext_noop(
    "This site’s address is set to %(own)s, and you came by %(address)s. If yours is the right one, whoever "
    "runs the site should correct SWIPE_URL."
)
NO_PROTO = gettext_noop(
    "The proxy in front of Swipe does not say that a visit came by HTTPS. Whoever runs the site should make "
    "it send the header X-Forwarded-Proto."
)
NO_SOCKETS = gettext_noop(
    "Pages get through, but WebSockets, which the game needs, do not. Try another network. If it happens to "
    "everyone, whoever runs the site should let WebSockets through its proxy."
)


@dataclass(frozen=True)
class Cause:
    sentence: str
    address: str = ""

    def __str__(self) -> str:
        return translation.gettext(self.sentence) % {"address": self.address, "own": settings.SWIPE_URL}

    def log(self) -> None:
        with translation.override(None):
            logger.warning("A visitor was told: %s", str(self))

    def page(self, request: HttpRequest, status: int) -> HttpResponse:
        self.log()
        with translation.override(translation.get_language_from_request(request)):
            context = {"cause": str(self), "own": self.sentence == OTHER_ADDRESS and settings.SWIPE_URL}
            response = HttpResponse(render_to_string("wrong_setup.html", context), status=status)
        add_never_cache_headers(response)
        return response


@async_only_middleware
def wrong_setup_middleware(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/healthz":
            # Health checks call by IP address. Any host is safe here, since the answer holds no link.
            request.META["HTTP_HOST"] = "localhost"
            return await get_response(request)
        is_redirected = settings.SECURE_SSL_REDIRECT and not request.is_secure()
        if is_redirected and _would_loop(request):
            return Cause(NO_PROTO).page(request, 400)
        if not _has_own_host(request):
            return Cause(OTHER_ADDRESS, request.META.get("HTTP_HOST", "")[:200]).page(request, 400)
        response = await get_response(request)
        if is_redirected and response.status_code == 301:
            response.set_cookie(LOOP_COOKIE, "1", max_age=3, secure=True, httponly=True)
            add_never_cache_headers(response)
        return response

    return middleware


def _would_loop(request: HttpRequest) -> bool:
    is_unsaid = "HTTP_X_FORWARDED_FOR" in request.META and "HTTP_X_FORWARDED_PROTO" not in request.META
    return is_unsaid or LOOP_COOKIE in request.COOKIES


def _has_own_host(request: HttpRequest) -> bool:
    try:
        request.get_host()
    except DisallowedHost:
        return not settings.SWIPE_URL
    return True


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed") and _is_from_own_page(request):
        return _unknown_origin(request).page(request, 403)
    return stale_pages.csrf_failure(request, reason)


def _is_from_own_page(request: HttpRequest) -> bool:
    """Whether our own page sent the form.

    Another site's fails the same check, and must not be recommended.
    """
    if said := request.headers.get("Sec-Fetch-Site"):
        return said == "same-origin"
    try:
        page = urlsplit(request.headers["Origin"])
    except ValueError:
        return False
    hosts = [request.headers.get(name, "") for name in ("Host", "X-Forwarded-Host")]
    names = {host.lower().rsplit(":", 1)[0] for host in hosts}
    is_renamed = "X-Forwarded-For" in request.headers and names <= {"", *LOOPBACK}
    return bool(page.hostname) and (page.hostname in names or is_renamed)


def _unknown_origin(request: HttpRequest) -> Cause:
    return Cause(OTHER_ADDRESS if settings.SWIPE_URL else NOT_TOLD, request.headers["Origin"][:200])


@csrf_exempt
@require_POST
def why_no_socket(request: HttpRequest) -> HttpResponse:
    """Explains why a page's socket never opened. It is a POST so that the browser sends its Origin."""
    if process.is_stopping():
        return HttpResponse(status=204)
    origin = request.headers.get("Origin")
    is_refused = origin and not is_own_origin(origin, request.get_host()) and _is_from_own_page(request)
    cause = _unknown_origin(request) if is_refused else Cause(NO_SOCKETS)
    cause.log()
    return HttpResponse(str(cause), content_type="text/plain; charset=utf-8")


def socket_as_page(request: HttpRequest) -> HttpResponse:
    """Where a socket ends up when a proxy has dropped its Upgrade header."""
    logger.warning("A WebSocket arrived as a plain request. The proxy must pass Upgrade and Connection on.")
    return HttpResponse(str(Cause(NO_SOCKETS)), content_type="text/plain; charset=utf-8", status=426)
