"""Large and clear is kept in a cookie, so that a page comes with its styles and is large when first drawn."""

from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from .identity import remember

COOKIE = "swipe_large"


def turn_on(response: HttpResponse) -> None:
    remember(response, COOKIE, "yes")


# A table's page has no form, and so no CSRF token.
@csrf_exempt
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    if request.headers.get("Sec-Fetch-Site") == "cross-site":
        return HttpResponseForbidden()
    response = HttpResponse(status=204)
    if "on" in request.POST:
        turn_on(response)
    else:
        response.delete_cookie(COOKIE, samesite="Lax")
    return response


def context(request: HttpRequest) -> dict[str, bool]:
    return {"large_and_clear": bool(request.COOKIES.get(COOKIE))}
