"""The table's page, its TV view and its QR code. None of them tells whether a table exists."""

from io import BytesIO

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.identity import identify
from game.codes import BadCode, normalise_code
from realtime.site import shareable_url

from .home import invitation


@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    if _normalised(code) != code:
        return redirect("table", _normalised(code))
    if not identify(request).name:
        return invitation(request, code)
    return render(request, "table/table.html", _page_context(request, code))


@never_cache
def tv(request: HttpRequest, code: str) -> HttpResponse:
    if _normalised(code) != code:
        return redirect("tv", _normalised(code))
    return render(request, "table/tv.html", _page_context(request, code))


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    image = BytesIO()
    segno.make_qr(_link(request, _normalised(code))).save(
        image, kind="svg", border=2, light="#fff", omitsize=True
    )
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def _normalised(code: str) -> str:
    try:
        return normalise_code(code)
    except BadCode as error:
        raise Http404(str(error)) from None


def _link(request: HttpRequest, code: str) -> str:
    return shareable_url(request, reverse("table", args=[code]))


def _page_context(request: HttpRequest, code: str) -> dict[str, object]:
    return {
        "code": code,
        "link": _link(request, code),
        "identity": identify(request),
        "build": settings.SWIPE_BUILD,
    }
