"""Add a player on this device. This chooses or makes the player, and the table's page then joins as them."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.identity import Identity, identify, request_address
from accounts.stale_pages import became_someone_else
from game.codes import BadCode, normalise_code
from game.engine.errors import Refusal
from game.players import passes
from game.players.who import BrowserPlayer, choices_at
from game.store import tables
from game.table.errors import NotAllowed
from game.table.names import BadName, clean_name
from game.translation import current_words


@never_cache
def add_player(request: HttpRequest, code: str) -> HttpResponse:
    if not request.headers.get("HX-Request"):
        return redirect("table", code)
    try:
        table = tables.with_deadlines_applied(tables.load(normalise_code(code)))
    except BadCode:
        return became_someone_else(request)
    identity = identify(request)
    choices = {str(each.id): each for each in choices_at(identity, table)}
    first = choices.pop(request.POST.get("player") or request.GET.get("player", ""), None)
    if first is None or ("second" in request.POST and request.POST["second"] not in choices):
        return became_someone_else(request)
    others, problem = list(choices.values()), ""
    if request.method == "POST":
        try:
            second = choices.get(request.POST.get("second", "")) or _named(request, identity, first, others)
        except (BadName, Refusal) as refusal:
            problem = refusal.why.say(current_words())
        else:
            events = {"close-dialog": {}, "player-added": {"player": second.id}}
            return HttpResponse(status=204, headers={"HX-Trigger": json.dumps(events)})
    context = {"code": table.code, "first": first, "others": others, "problem": problem}
    context["typed"] = request.POST.get("name", "")
    return render(request, "players/add.html", context, status=400 if problem else 200)


def _named(
    request: HttpRequest, identity: Identity, first: BrowserPlayer, others: list[BrowserPlayer]
) -> BrowserPlayer:
    name = clean_name(request.POST.get("name", ""))
    if first.answers_to(name):
        raise NotAllowed("name_on_this_device", name=name)
    if known := next((each for each in others if each.answers_to(name)), None):
        return known
    guest = passes.add_guest(identity, name, request_address(request))
    # The browser stays whoever it was.
    passes.choose(identity, first)
    return guest
