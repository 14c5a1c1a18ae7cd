"""Deal of the week: its results, its table, and the moves that the table posts."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.engine.errors import Refusal
from game.table.commands import Counter, PlayCards, TakePile, TurnOver
from game.table.play.pace import ROBOT_SECONDS
from game.translation import current_words, using_preset
from social.families import week, week_play
from social.families.current import CurrentMember

from .access import for_members, page


class NextRound(msgspec.Struct, tag="ready", tag_field="type"):
    move: Counter


_decoder = msgspec.json.Decoder(PlayCards | TurnOver | TakePile | NextRound)


@for_members
def results(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    me = current.member
    if request.method == "POST":
        return redirect(reverse("week_table", args=[me.table_id], query={"try": week.begin(me).pk}))
    context = {"a_try": week.this_weeks_try(me), "left_over": week.left_over(me), "weeks": week.results(me)}
    return page(request, current, "week", context)


@require_safe
@for_members
def table(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    """The unfinished try that `?try=` names, or else the latest."""
    tries = [week.this_weeks_try(current.member), *week.left_over(current.member)]
    unfinished = (each for each in tries if each and each.total is None)
    a_try = next((each for each in unfinished if request.GET.get("try", each.pk) == each.pk), None)
    if a_try is None:
        return redirect("week", current.member.table_id)
    with using_preset(a_try.deal.options["preset"]):
        return page(
            request, current, "week_table", {"a_try": a_try, "ids": "week-", "pace": ROBOT_SECONDS["normal"]}
        )


@for_members
def moves(request: HttpRequest, current: CurrentMember, key: str) -> HttpResponse:
    """Answers with the views that follow a move, or with how things stand."""
    a_try = current.member.tries.filter(pk=key).select_related("deal").first()
    if a_try is None:
        return JsonResponse({"error": "There is no such try."}, status=404)
    try:
        if request.method == "POST":
            asked = _decoder.decode(request.body)
            action = None if isinstance(asked, NextRound) else asked.action
            return JsonResponse(
                {"views": week_play.advance(current.member.table_id, key, asked.move, action)}
            )
        if not a_try.moves:
            return JsonResponse({"views": week_play.advance(current.member.table_id, key, 0, None)})
        problem = None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return JsonResponse({"error": f"That is not a move: {error}"}, status=400)
    except Refusal as refusal:
        problem = (
            None if refusal.code == "stale" else refusal.why.say(current_words(a_try.deal.options["preset"]))
        )
        a_try.refresh_from_db()
    play = week_play.Play(a_try)
    return JsonResponse({"views": [play.view()] if play.rounds else [], "problem": problem})
