"""The pictures. Each depends on its URL alone, so browsers and proxies may keep it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from realtime import lanes

from .design import clean_design, design_for_name
from .draw import TV, draw_person, draw_robot

HEADERS = {"Content-Type": "image/svg+xml", "Cache-Control": "public, max-age=31536000, immutable"}


@lanes.COSTLY.runs
@require_safe
def person(request: HttpRequest) -> HttpResponse:
    design = clean_design(request.GET.get("design")) or design_for_name(request.GET.get("name", ""))
    return HttpResponse(draw_person(design), headers=HEADERS)


@lanes.COSTLY.runs
@require_safe
def robot(request: HttpRequest) -> HttpResponse:
    return HttpResponse(draw_robot(request.GET.get("name", "")), headers=HEADERS)


@require_safe
def tv(request: HttpRequest) -> HttpResponse:
    return HttpResponse(TV, headers=HEADERS)
