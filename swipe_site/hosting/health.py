import logging

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response
from django.views.decorators.cache import never_cache

from realtime import lanes, outages, process

logger = logging.getLogger(__name__)


@lanes.QUICK.runs
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Answers 200 if a move can be stored. Redis is not checked, since play goes on without it."""
    problem = _problem()
    response = HttpResponse(f"{problem or 'ok'}\n", content_type="text/plain", status=503 if problem else 200)
    if problem:
        # Django would log a 503 as an error. A stop is not one, and damage has been reported already.
        level = "debug" if process.is_stopping() or outages.is_halted() else "warning"
        log_response("The health check failed. %s", problem, response=response, logger=logger, level=level)
    return response


def _problem() -> str:
    if process.is_stopping():
        return "The server is stopping."
    if outages.is_halted():
        return outages.HALTED
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return "The database does not answer."
    if outages.refuses_writes() or process.missed_its_beat():
        return "The database cannot store anything. Is its disk full?"
    return ""
