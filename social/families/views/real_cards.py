"""Save to our table, from the score keeper."""

import secrets
from itertools import zip_longest

import msgspec
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.identity import identify
from game.engine.errors import Refusal
from game.engine.options import MOST_PLAYERS
from game.players import who
from game.score_keeper.sheet import Sheet, add_up
from game.store import tables
from game.table.errors import NotAllowed, RateLimited
from game.table.names import likeliest
from game.translation import current_words
from realtime import lanes
from social.families import earlier_saves, record, unfinished
from social.families.earlier_saves import Save
from social.families.models import KeptTable, Member

from .access import refused


@lanes.SLOW.runs
@never_cache
def save(request: HttpRequest) -> HttpResponse:
    """Saves a score sheet. The URL has its names, and the page's script adds the sheet itself to the form."""
    identity = identify(request)
    own = list(KeptTable.objects.filter(code__in=who.as_members(identity)))
    if not own:
        return refused(request, gettext("You are not a member of any table."), "", 404)
    asked = request.GET.get("table")
    table = next((each for each in own if each.code == asked or (len(own) == 1 and not asked)), None)
    if table is None:
        return render(request, "families/which_table.html", {"tables": own})
    given = request.POST if request.method == "POST" else request.GET
    key = earlier_saves.key_of(identity.browser, given)
    if request.method != "POST":
        return _form(request, table, key, given)
    try:
        with tables.row_lock(table.code):
            members = _choices(table, key)
            if another := given.get("another"):
                key_of_another = earlier_saves.key_of(identity.browser, {"sheet_id": another})
                return _save(request, table, key_of_another, members)
            if earlier_saves.stamp(earlier_saves.with_key(table, key)) not in ("", given.get("replaces")):
                raise NotAllowed("saved_meanwhile")
            return _save(request, table, key, members)
    except Refusal as refusal:
        form = _form(request, table, key, given, refusal.why.say(current_words()))
        form.status_code = 429 if isinstance(refusal, RateLimited) else 400
        return form


def _choices(table: KeptTable, key: str) -> dict[str, Member]:
    """The members, and any former one who was on this sheet when it was saved before."""
    on_it = [member for each in earlier_saves.with_key(table, key) for member in each.members]
    return table.members.filter(Q(is_current=True) | Q(pk__in=on_it)).order_by("since", "pk").in_bulk()


def _form(
    request: HttpRequest, table: KeptTable, key: str, given: QueryDict, problem: str = ""
) -> HttpResponse:
    names, chosen = request.GET.getlist("name")[:MOST_PLAYERS], given.getlist("member")
    members, earlier = _choices(table, key), earlier_saves.with_key(table, key)
    context = {
        "table": table,
        "members": members.values(),
        "players": list(zip(names, _who_is_who(names, chosen, earlier, members), strict=True)),
        "earlier": earlier,
        "stamp": earlier_saves.stamp(earlier),
        "new_id": secrets.token_hex(12),
        "is_unfinished": "unfinished" in request.GET,
        "problem": problem,
        "given": given,
    }
    return render(request, "families/save_sheet.html", context)


def _who_is_who(
    names: list[str], chosen: list[str], earlier: list[Save], members: dict[str, Member]
) -> list[Member | None]:
    """Whoever was chosen before, as the browser or else the table remembers it. Failing that, a guess."""
    saved = earlier[0].members if earlier and len(earlier[0].members) == len(names) else []
    by_name = {member.name: member for member in members.values() if member.is_current}
    players = []
    for name, *remembered in zip_longest(names, chosen[: len(names)], saved):
        known = [key for key in remembered if key == "" or key in members]
        players.append(
            members.get(known[0]) if known else by_name.get(likeliest(name.strip(), by_name) or "")
        )
    return players


def _save(request: HttpRequest, table: KeptTable, key: str, members: dict[str, Member]) -> HttpResponse:
    try:
        sheet = msgspec.json.decode(request.POST.get("sheet", ""), type=Sheet)
    except (msgspec.DecodeError, RecursionError):
        raise NotAllowed("sheet_changed") from None
    scores, players = add_up(sheet), [members.get(each) for each in request.POST.getlist("member")]
    chosen = [member for member in players if member]
    if scores.problems or len(players) != len(scores.names):
        raise NotAllowed("sheet_changed")
    if len(set(chosen)) < len(chosen):
        raise NotAllowed("member_twice")
    if not chosen:
        raise NotAllowed("no_member_chosen")
    if not scores.winners:
        unfinished.save(table, key, sheet, scores.names, players)
        messages.success(request, gettext("The sheet is saved. Any member can take it up, on any device."))
        return redirect("unfinished_sheets", table.code)
    game = record.save_sheet(table, key, scores, players)
    table.unfinished_sheets.filter(key=key).delete()
    messages.success(request, gettext("The game is in the record."))
    return redirect("kept_game", table.code, game.pk)
