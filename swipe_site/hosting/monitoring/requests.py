"""Logs and counts each request for a page."""

import logging
import time
from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware
from django.utils.encoding import escape_uri_path
from prometheus_client import Histogram

from accounts.identity import request_address
from realtime.metrics import SECONDS

logger = logging.getLogger("swipe_site.requests")
Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

ROUTINE = ("/healthz", "/avatars/")
REQUESTS = Histogram("swipe_request_seconds", "Time to answer a page request.", ["status"], buckets=SECONDS)


@async_only_middleware
def request_log_middleware(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = await get_response(request)
        seconds, status = time.perf_counter() - start, response.status_code
        REQUESTS.labels(f"{status // 100}xx").observe(seconds)
        failed = status >= 400
        logger.log(
            logging.DEBUG if request.path.startswith(ROUTINE) and not failed else logging.INFO,
            "%s %s %d %.0f ms%s",
            *(request.method, escape_uri_path(request.path), status, 1000 * seconds),
            # The address is logged only for failures, so ordinary play leaves no record of where anyone
            # lives.
            f" from {request_address(request)}" if failed else "",
        )
        return response

    return middleware
