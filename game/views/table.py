"""The table's page, TV view, QR code and move link. None of them tells whether a table exists."""

import re
from urllib.parse import quote

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache

from accounts import bans
from accounts.identity import identify
from accounts.languages import TV_COOKIE, offered
from game import qr
from game.bent_links import PAGES, puts_token_back
from game.codes import BadCode, normalise_code
from game.links import shareable_url
from game.players import passes
from game.players.who import choices_at, device_of, pick
from game.store import tables
from game.store.format import UnknownFormat
from game.table.seating import couples
from game.table.state import Table
from realtime import lanes

from .home import invitation
from .players import remember_guest


@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    if _normalised(code) != code:
        return redirect("table", _normalised(code))
    if explanation := bans.explanation(request):
        return explanation
    identity, live = identify(request), _live(code)
    choices = choices_at(identity, live)
    asked = next((each for each in choices if each.id == request.GET.get("player")), None)
    browser_player = asked or pick(identity, live, choices)
    # A guest who has never typed a name is asked for one, except where they already have a seat.
    if not (
        asked
        or identity.name
        or (browser_player and (browser_player.membership or live.with_player(browser_player.id)))
    ):
        return invitation(request, code)
    context = {"browser_player": browser_player, "choices": choices, "is_shared": len(choices) > 1}
    partner = browser_player and couples.partner(live, browser_player.id, device_of(identity))
    context["partner"] = next((each for each in choices if each.id == partner), None)
    context["absent_members"] = [
        each for each in choices if each.membership and not live.with_player(each.id)
    ]
    response = render(request, "table/table.html", _page_context(request, code) | context)
    if asked:
        passes.choose(identity, asked)
        remember_guest(response, asked)
    return response


def _live(code: str) -> Table:
    try:
        return tables.with_deadlines_applied(tables.load(code))
    except UnknownFormat:
        return Table(code)


@never_cache
@puts_token_back
def move(request: HttpRequest, code: str) -> HttpResponse:
    """The table's page, which first offers to spend the token that follows the # in its address."""
    if _normalised(code) != code:
        return redirect("move", _normalised(code))
    live = _live(code)
    seated = [
        each for each in choices_at(identify(request), live) if live.with_player(each.id) in live.seated()
    ]
    context = {"moving": True, "seated": seated[0] if seated else None}
    return render(request, "table/table.html", _page_context(request, code) | context)


@never_cache
def tv(request: HttpRequest, code: str) -> HttpResponse:
    if _normalised(code) != code:
        return redirect("tv", _normalised(code))
    # A TV has its own language, since it may be a tab in a player's browser.
    with translation.override(offered(request.COOKIES.get(TV_COOKIE)) or translation.get_language()):
        live = _live(code)
        is_playing = any(live.with_player(each.id) for each in choices_at(identify(request), live))
        response = render(request, "table/tv.html", _page_context(request, code) | {"is_playing": is_playing})
        response["Content-Language"] = translation.get_language()
    return response


@lanes.COSTLY.runs
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(qr.svg(_link(request, _normalised(code))), content_type="image/svg+xml")


@puts_token_back
def untidy_link(request: HttpRequest, code: str, rest: str) -> HttpResponse:
    """A link with something stuck to its end, or its last slash lost. A browser keeps what follows the #."""
    page = re.match(r"/(tv|move|me)(?![a-z])", rest.lower())
    return redirect(PAGES.get(page[1], page[1]) if page else "table", _normalised(code))


def _normalised(code: str) -> str:
    try:
        return normalise_code(f"/t/{quote(code)}/")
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
