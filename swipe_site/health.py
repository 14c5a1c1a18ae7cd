from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from realtime import outages, process


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Ready means that a move can be stored. Play goes on without Redis, so it is not asked."""
    problem = _problem()
    return HttpResponse(f"{problem or 'ok'}\n", content_type="text/plain", status=503 if problem else 200)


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
