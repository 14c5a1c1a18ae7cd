"""A kept table's pages are for its members. Anyone else gets the same 404 as for a table that is not kept."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.identity import identify
from social.families import browsers
from social.families.browsers import Seen
from social.visitors import code_or_nothing

View = Callable[..., HttpResponse]


def for_members(view: View, *, organisers_only: bool = False) -> View:
    """The view is given the member in place of the code."""

    @never_cache
    @wraps(view)
    def members_view(request: HttpRequest, code: str, **rest: Any) -> HttpResponse:
        code = code_or_nothing(code)
        seen = browsers.at_table(identify(request), code)
        if seen and (seen.organises or not organisers_only):
            return view(request, seen, **rest)
        if seen:
            return refused(request, gettext("Only an organiser who is signed in can do that."), code, 403)
        problem = gettext(
            "This is for a table’s members. Sign in, or open your personal link on this device."
        )
        if request.path.startswith("/api/"):
            return JsonResponse({"error": problem}, status=404)
        return refused(request, problem, code, 404)

    return members_view


def for_organisers(view: View) -> View:
    return for_members(view, organisers_only=True)


def refused(request: HttpRequest, problem: str, code: str, status: int) -> HttpResponse:
    return render(request, "families/refused.html", {"problem": problem, "code": code}, status=status)


def page(
    request: HttpRequest, seen: Seen, name: str, context: Mapping[str, object], *, is_refusal: bool = False
) -> HttpResponse:
    table = seen.member.table
    shared = {"seen": seen, "me": seen.member, "table": table, "code": table.code}
    return render(request, f"families/{name}.html", shared | dict(context), status=400 if is_refusal else 200)
