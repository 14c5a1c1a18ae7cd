"""Save to our table, from the score keeper."""

import hashlib

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.identity import identify
from game.engine.errors import Refusal
from game.players import who
from game.score_keeper.sheet import Scores, Sheet, add_up
from game.table.names import comparable_name, is_same_name
from game.translation import current_words
from realtime import lanes
from social.families import record
from social.families.models import KeptTable, Member

from .access import refused

MOST_PLAYERS = 8


@lanes.SLOW.runs
@never_cache
def save(request: HttpRequest) -> HttpResponse:
    """Saves a score sheet. The URL has its names, and the page's script adds the sheet itself to the form."""
    identity = identify(request)
    tables = list(KeptTable.objects.filter(code__in=who.as_members(identity)))
    if not tables:
        return refused(request, gettext("You are not a member of any table."), "", 404)
    names, asked = request.GET.getlist("name")[:MOST_PLAYERS], request.GET.get("table")
    table = next((each for each in tables if each.code == asked or (len(tables) == 1 and not asked)), None)
    if table is None:
        return render(request, "families/which_table.html", {"tables": tables})
    members = list(table.members.filter(is_current=True).order_by("since", "pk"))
    players = [_called(name, members) for name in names]
    problem, status = "", 400
    if request.method == "POST":
        by_key = {member.pk: member for member in members}
        players = [by_key.get(key) for key in request.POST.getlist("member")]
        scores = _scores(request.POST.get("sheet", ""))
        if scores and not (problem := _problem(scores, players)):
            try:
                return _saved(request, table, identity.browser, scores, players)
            except Refusal as refusal:
                problem, status = refusal.why.say(current_words()), 429
        problem = problem or gettext("Finish the game first, and then save it.")
    context = {
        "table": table,
        "members": members,
        "players": list(zip(names, players, strict=False)),
        "problem": problem,
    }
    return render(request, "families/save_sheet.html", context, status=status if problem else 200)


def _called(typed: str, members: list[Member]) -> Member | None:
    near = [member for member in members if is_same_name(member.name, typed.strip())]
    return max(
        near, key=lambda member: comparable_name(member.name) == comparable_name(typed.strip()), default=None
    )


def _scores(text: str) -> Scores | None:
    try:
        scores = add_up(msgspec.json.decode(text, type=Sheet))
    except (msgspec.DecodeError, RecursionError):
        return None
    return scores if scores.winners and not scores.problems else None


def _problem(scores: Scores, players: list[Member | None]) -> str:
    chosen = [member for member in players if member]
    if len(players) != len(scores.names):
        return gettext("The sheet has changed. Close this, and save it again.")
    if len(set(chosen)) < len(chosen):
        return gettext("Two players cannot be the same member.")
    return "" if chosen else gettext("Choose a member for at least one player.")


def _saved(
    request: HttpRequest, table: KeptTable, browser: str, scores: Scores, players: list[Member | None]
) -> HttpResponse:
    # The key includes the browser's secret, so that no other browser can overwrite the game.
    key = hashlib.sha256(f"{browser} {request.POST.get('sheet_id', '')}".encode()).hexdigest()[:32]
    game = record.save_sheet(table, key, scores, players)
    messages.success(request, gettext("The game is in the record."))
    return redirect("kept_game", table.code, game.pk)
