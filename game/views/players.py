"""Who this browser is: its players, a rename, a switch, and an account's offer to take one of them."""

import json
from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.identity import AVATAR_COOKIE, NAME_COOKIE, Identity, identify, remember
from accounts.stale_pages import became_someone_else
from game.codes import BadCode, normalise_code
from game.engine.errors import Refusal
from game.players import accounts, changes, passes
from game.players.who import Visitor, choices_at, everyone, pick
from game.social import social
from game.store import tables
from game.table.errors import NotAllowed
from game.table.names import BadName, clean_name
from game.translation import current_words


def on_join_screen(identity: Identity, typed: str = "") -> Visitor | None:
    """The player whom the join screen shows, or whom this name would be. None is a new guest."""
    players = everyone(identity)
    if identity.user_id:
        return next((each for each in players if each.is_signed_in), None)
    if name := typed or identity.name:
        named = [each for each in players if each.answers_to(name)]
        return max(named, key=lambda each: each.is_own_guest, default=None)
    return next((each for each in players if each.membership), None)


def remember_guest(response: HttpResponseBase, visitor: Visitor) -> None:
    """Stores the guest's name and avatar in cookies, which remain even if the guest's row is pruned."""
    if visitor.is_own_guest:
        remember(response, NAME_COOKIE, visitor.player.guest_name)
        remember(response, AVATAR_COOKIE, visitor.player.guest_design)


def go_to(request: HttpRequest, path: str) -> HttpResponse:
    """Redirects the whole page, even from a dialog, since the page beneath shows another player."""
    return HttpResponseClientRedirect(path) if request.headers.get("HX-Request") else redirect(path)


@require_safe
@never_cache
def as_json(request: HttpRequest) -> HttpResponse:
    players = [{"id": each.id, "name": each.name} for each in everyone(identify(request))]
    return JsonResponse({"players": players})


@never_cache
def me(request: HttpRequest) -> HttpResponse:
    """Shows, renames or switches the browser's player: `?player=` at `?table=`, or the join screen's."""
    identity, code = identify(request), _code(request)
    wanted = request.POST.get("player") or request.GET.get("player")
    if code:
        table = tables.as_it_stands(tables.load(code))
        choices = choices_at(identity, table)
        usual = pick(identity, table, choices)
    else:
        choices, usual = everyone(identity), on_join_screen(identity)
    visitor = next((each for each in choices if each.id == wanted), None) if wanted else usual
    problem = ""
    if request.method == "POST":
        if visitor is None:
            return became_someone_else(request)
        if "name" not in request.POST:
            return _switch(request, visitor, code)
        try:
            return _rename(request, visitor, choices, code)
        except (BadName, Refusal) as refusal:
            problem = refusal.why.say(current_words())
    context = {
        "code": code,
        "visitor": visitor,
        "may_rename": visitor and _may_rename(visitor, code),
        "typed": request.POST.get("name", visitor.name if visitor else ""),
        "problem": problem,
        "others": [each for each in choices if not visitor or each.id != visitor.id],
        "offers": accounts.candidates(identity) if identity.user_id else [],
    }
    return render(request, "players/me.html", context, status=400 if problem else 200)


def _code(request: HttpRequest) -> str:
    with suppress(BadCode):
        return normalise_code(request.GET.get("table", ""))
    return ""


def _may_rename(visitor: Visitor, code: str) -> bool:
    """Only an admin can change an account's own name, and nobody can rename a borrowed seat."""
    if visitor.membership and code:
        return visitor.reach != "sitting" and (visitor.is_signed_in or not visitor.player.user_id)
    return visitor.is_own_guest


def _rename(request: HttpRequest, visitor: Visitor, choices: list[Visitor], code: str) -> HttpResponse:
    if not _may_rename(visitor, code):
        return became_someone_else(request)
    name = clean_name(request.POST["name"])
    if any(each.answers_to(name) for each in choices if each.is_own_guest and each.id != visitor.id):
        raise NotAllowed("name_on_this_device", name=name)
    with tables.holding(*tables.where_known(visitor.id), code):
        if visitor.membership and code:
            social().rename_member(code, visitor.id, name)
        if visitor.is_own_guest:
            changes.change_guest(visitor.player, guest_name=name)
    if code and request.headers.get("HX-Request"):
        response = HttpResponse(status=204, headers={"HX-Trigger": json.dumps({"close-dialog": {}})})
    else:
        response = go_to(request, reverse("table", args=[code]) if code else "/")
    remember_guest(response, visitor)
    return response


def _switch(request: HttpRequest, visitor: Visitor, code: str) -> HttpResponse:
    passes.choose(identify(request), visitor)
    code = code or (visitor.membership.table if visitor.membership else "")
    response = go_to(request, f"{reverse('table', args=[code])}?player={visitor.id}" if code else "/")
    remember_guest(response, visitor)
    return response


@require_POST
@never_cache
def answer_offer(request: HttpRequest) -> HttpResponse:
    """The signed-in account says which of this browser's players it is, if any."""
    identity, code = identify(request), _code(request)
    if not identity.user_id:
        return became_someone_else(request)
    if request.POST.get("player") == accounts.SOMEBODY_ELSE:
        accounts.decline(identity)
    elif taken := accounts.take(identity, request.POST.get("player", "")):
        messages.success(request, gettext("%(name)s’s games are now this account’s.") % {"name": taken.name})
    else:
        return became_someone_else(request)
    return go_to(request, reverse("table", args=[code]) if code else "/")
