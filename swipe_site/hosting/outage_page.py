"""The 503 page that is shown while the database is unavailable."""

import logging
import sys
from collections.abc import Awaitable, Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import async_only_middleware
from django.utils.log import log_response
from django.views import defaults

from realtime import outages

from ..pages import RETRY_AFTER_SECONDS

logger = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whether a view or a middleware raised it."""
    try:
        if isinstance(error := sys.exception(), Error):
            outages.raise_if_outage(error)
    except outages.Unavailable as outage:
        return _page(request, str(outage))
    return defaults.server_error(request)


@async_only_middleware
def halted_middleware(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if outages.is_halted() and request.path != "/healthz":
            return _page(request, outages.HALTED)
        return await get_response(request)

    return middleware


def _page(request: HttpRequest, reason: str) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        page = render_to_string("503.html")
    response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_AFTER_SECONDS})
    add_never_cache_headers(response)
    # Django logs each response only once, so this line replaces its traceback.
    level = "debug" if outages.is_halted() else "warning"
    log_response("A page needs the database: %s", reason, response=response, logger=logger, level=level)
    return response
