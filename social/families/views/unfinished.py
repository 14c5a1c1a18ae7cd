"""A kept table's unfinished score sheets: listing, taking up and erasing them."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from realtime import lanes
from social.families import earlier_saves, unfinished
from social.families.current import CurrentMember

from .access import for_members, page


@lanes.SLOW.runs
@for_members
def listed(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    saves = {each: earlier_saves.of_unfinished(each) for each in unfinished.at(table)}
    sheets = [(each, save, earlier_saves.stamp([save])) for each, save in saves.items()]
    if request.method != "POST":
        return page(request, current, "unfinished", {"sheets": sheets})
    # A sheet that has been saved again since the page was drawn has another stamp, and is shown afresh.
    for each, _, stamp in sheets:
        if stamp == request.POST.get("erase"):
            each.delete()
    return redirect("unfinished_sheets", table.code)


@require_safe
@for_members
def take_up(request: HttpRequest, current: CurrentMember, number: int) -> HttpResponse:
    """The sheet as static/js/score/sheet.js keeps it."""
    saved = get_object_or_404(unfinished.at(current.member.table), pk=number)
    sheet = msgspec.to_builtins(unfinished.sheet_of(saved))
    sheet["next"] = [text or "" for text in sheet.pop("draft")]
    members = [seat.member_id or "" for seat in saved.seats.all()]
    return JsonResponse(sheet | {"members": members, "ticket": earlier_saves.ticket_for(saved.key)})
