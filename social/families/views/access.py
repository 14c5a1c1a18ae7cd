"""A kept table's pages are for its members. Anyone else gets the same 404 as for a table that is not kept."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.identity import identify
from accounts.stale_pages import became_someone_else
from game.codes import code_or_nothing
from game.players import passes
from game.store import tables
from social.dialogs import page_beneath
from social.families.current import CurrentMember, at_table

View = Callable[..., HttpResponseBase]


def for_members(view: View, *, organisers_only: bool = False, holds_table: bool = True) -> View:
    """Passes the view a CurrentMember in place of the code. A POST runs with the table's row locked."""

    @never_cache
    @wraps(view)
    def members_view(request: HttpRequest, code: str, **rest: Any) -> HttpResponseBase:
        code = code_or_nothing(code)
        with tables.row_lock(code) if holds_table and request.method == "POST" else nullcontext():
            return checked(request, code, **rest)

    def checked(request: HttpRequest, code: str, **rest: Any) -> HttpResponseBase:
        current = _current(request, code)
        if current and request.POST.get("player", current.browser_player.id) != current.browser_player.id:
            return became_someone_else(request)
        if current and (current.organises or not organisers_only):
            return view(request, current, **rest)
        if current:
            return refused(request, gettext("Only an organiser who is signed in can do that."), code, 403)
        problem = gettext(
            "This is for a table’s members. Sign in, or open your personal link on this device."
        )
        if request.path.startswith("/api/"):
            return JsonResponse({"error": problem}, status=404)
        return refused(request, problem, code, 404)

    return members_view


def _current(request: HttpRequest, code: str) -> CurrentMember | None:
    """The current member.

    A GET with `?player=` first switches to that member, if this browser may be them.
    """
    identity = identify(request)
    current = at_table(identity, code)
    for other in current.others if current and request.method == "GET" else ():
        if other.id == request.GET.get("player"):
            passes.choose(identity, other)
            return at_table(identity, code)
    return current


def for_organisers(view: View) -> View:
    return for_members(view, organisers_only=True)


def refused(request: HttpRequest, problem: str, code: str, status: int) -> HttpResponse:
    return render(request, "families/refused.html", {"problem": problem, "code": code}, status=status)


def page(
    request: HttpRequest,
    current: CurrentMember,
    name: str,
    context: Mapping[str, object],
    *,
    status: int = 200,
) -> HttpResponse:
    table = current.member.table
    shared = {
        "current": current,
        "me": current.member,
        "table": table,
        "code": table.code,
        "shown_player": current.browser_player.id,
        "is_at_table": page_beneath(request) == reverse("table", args=[table.code]),
    }
    return render(request, f"families/{name}.html", shared | dict(context), status=status)
