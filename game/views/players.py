"""Who this browser is: its players, a rename, a switch, and an account's offer to take one of them."""

import json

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
from game.codes import code_or_nothing
from game.engine.errors import Refusal
from game.players import accounts, changes, passes
from game.players.who import BrowserPlayer, choices_at, everyone, pick
from game.social import social
from game.store import tables
from game.table.errors import NotAllowed
from game.table.names import BadName, clean_name
from game.translation import current_words


def on_join_screen(identity: Identity, typed: str = "") -> BrowserPlayer | None:
    """The player whom the join screen shows, or whom this name would be. None is a new guest."""
    players = everyone(identity)
    if identity.user_id:
        return next((each for each in players if each.is_signed_in), None)
    if name := typed or identity.name:
        named = [each for each in players if each.answers_to(name)]
        return max(named, key=lambda each: each.is_own_guest, default=None)
    return next((each for each in players if each.membership), None)


def remember_guest(response: HttpResponseBase, browser_player: BrowserPlayer) -> None:
    """Stores the guest's name and avatar in cookies, which remain even if the guest's row is pruned."""
    if browser_player.is_own_guest:
        remember(response, NAME_COOKIE, browser_player.player.guest_name)
        remember(response, AVATAR_COOKIE, browser_player.player.guest_design)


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
        table = tables.with_deadlines_applied(tables.load(code))
        choices = choices_at(identity, table)
        usual = pick(identity, table, choices)
    else:
        choices, usual = everyone(identity), on_join_screen(identity)
    browser_player = next((each for each in choices if each.id == wanted), None) if wanted else usual
    problem = ""
    if request.method == "POST":
        if browser_player is None:
            return became_someone_else(request)
        if "name" not in request.POST:
            return _switch(request, browser_player, code)
        try:
            return _rename(request, browser_player, choices, code)
        except (BadName, Refusal) as refusal:
            problem = refusal.why.say(current_words())
    context = {
        "code": code,
        "browser_player": browser_player,
        "may_rename": browser_player and _may_rename(browser_player, code),
        "typed": request.POST.get("name", browser_player.name if browser_player else ""),
        "problem": problem,
        "others": [each for each in choices if not browser_player or each.id != browser_player.id],
        "offers": accounts.candidates(identity) if identity.user_id else [],
    }
    return render(request, "players/me.html", context, status=400 if problem else 200)


def _code(request: HttpRequest) -> str:
    return code_or_nothing(request.GET.get("table", ""))


def _may_rename(browser_player: BrowserPlayer, code: str) -> bool:
    """Only an admin can change an account's own name, and nobody can rename a borrowed seat."""
    if browser_player.membership and code:
        return browser_player.reach != "sitting" and (
            browser_player.is_signed_in or not browser_player.player.user_id
        )
    return browser_player.is_own_guest


def _rename(
    request: HttpRequest, browser_player: BrowserPlayer, choices: list[BrowserPlayer], code: str
) -> HttpResponse:
    if not _may_rename(browser_player, code):
        return became_someone_else(request)
    name = clean_name(request.POST["name"])
    if any(each.answers_to(name) for each in choices if each.is_own_guest and each.id != browser_player.id):
        raise NotAllowed("name_on_this_device", name=name)
    with tables.row_lock(*tables.where_known(browser_player.id), code):
        if browser_player.membership and code:
            social().rename_member(code, browser_player.id, name)
        if browser_player.is_own_guest:
            changes.change_guest(browser_player.player, guest_name=name)
    if code and request.headers.get("HX-Request"):
        response = HttpResponse(status=204, headers={"HX-Trigger": json.dumps({"close-dialog": {}})})
    else:
        response = go_to(request, reverse("table", args=[code]) if code else "/")
    remember_guest(response, browser_player)
    return response


def _switch(request: HttpRequest, browser_player: BrowserPlayer, code: str) -> HttpResponse:
    passes.choose(identify(request), browser_player)
    code = code or (browser_player.membership.table if browser_player.membership else "")
    response = go_to(request, f"{reverse('table', args=[code])}?player={browser_player.id}" if code else "/")
    remember_guest(response, browser_player)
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
