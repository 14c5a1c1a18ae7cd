"""The avatar designer and the quick choice of a face, as a page and as a dialog."""

import json
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.avatars import avatar_url
from accounts.avatars.designer import DesignForm, choices_for, quick_choices_for
from accounts.identity import AVATAR_COOKIE, Identity, identify, remember, request_address
from accounts.stale_pages import became_someone_else, has_changed_account
from game.engine.errors import Refusal
from game.players import changes, merging, passes
from game.players.who import BrowserPlayer, everyone, passes_of
from game.table.names import clean_name
from game.translation import current_words
from wording import Problem

from .players import on_join_screen, remember_guest


@never_cache
def designer(request: HttpRequest, quick: bool = False) -> HttpResponse:
    """Edits the avatar of `?player=`, or else of whoever has the `?name=` typed on the join screen."""
    identity, wanted = identify(request), request.POST.get("player") or request.GET.get("player")
    if wanted:
        browser_player = next((each for each in everyone(identity) if each.id == wanted), None)
    else:
        browser_player = on_join_screen(identity, request.GET.get("name", ""))
    if (wanted and browser_player is None) or has_changed_account(request):
        return became_someone_else(request)
    if browser_player and (problem := why_face_is_fixed(identity, browser_player)):
        return render(request, "account/someone_else.html", {"problem": problem}, status=403)
    name = browser_player.name if browser_player else request.GET.get("name") or identity.name
    design = browser_player.player.design if browser_player else passes.new_guest(identity, name).design
    faces = quick_choices_for(name, design) if quick else []
    if request.method == "POST":
        chosen = _chosen(request, faces)
        try:
            if chosen is not None:
                return _save(request, browser_player, name, chosen)
            messages.error(request, gettext("That avatar could not be read. Please choose again."))
        except (Refusal, Problem) as refusal:
            messages.error(request, refusal.why.say(current_words()))
            design = chosen or design
    context: dict[str, Any] = {"faces": faces} if faces else choices_for(name, design)
    return render(
        request,
        "account/quick_face.html" if faces else "account/avatar.html",
        context | {"shown_player": browser_player.id if browser_player else ""},
        status=400 if request.method == "POST" else 200,
    )


def _chosen(request: HttpRequest, faces: list[dict[str, Any]]) -> str | None:
    """The design that was sent. It is empty for the name's own face, and None if it is not on offer."""
    if "forget" in request.POST:
        return ""
    if "face" in request.POST:
        return next((face["design"] for face in faces if face["design"] == request.POST["face"]), None)
    form = DesignForm(request.POST)
    return form.design() if form.is_valid() else None


def why_face_is_fixed(identity: Identity, browser_player: BrowserPlayer) -> str:
    """A personal link holds at its own table alone, so it may not change a face that other tables show."""
    named = {"name": browser_player.name}
    if browser_player.reach != "table":
        return ""
    if browser_player.player.user_id:
        return gettext("Sign in as %(name)s to change this avatar.") % named
    reached = passes_of(identity).filter(player=browser_player.player).values_list("table", flat=True)
    if set(merging.tables_of(browser_player.player)) <= set(reached):
        return ""
    return gettext("%(name)s plays at other tables too. Change this avatar on the device used there.") % named


def _save(request: HttpRequest, browser_player: BrowserPlayer | None, name: str, design: str) -> HttpResponse:
    identity = identify(request)
    if browser_player is None and everyone(identity) and name:
        # A newcomer to a shared device must not change the face of whoever came before.
        browser_player = passes.add_guest(identity, clean_name(name), request_address(request))
    if getattr(request, "htmx", False):
        events = {"avatar-saved": {"url": avatar_url(name, design), "design": design}, "close-dialog": {}}
        response = HttpResponse(status=204, headers={"HX-Trigger": json.dumps(events)})
    else:
        messages.success(request, gettext("Your avatar is saved."))
        response = redirect(get_next_redirect_url(request) or "/")
    if browser_player is None:
        remember(response, AVATAR_COOKIE, design)
    elif account := browser_player.player.user:
        account.avatar = design
        account.save(update_fields=["avatar"])
    else:
        changes.change_guest(browser_player.player, guest_design=design)
        remember_guest(response, browser_player)
    return response
