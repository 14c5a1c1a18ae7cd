"""The next game: setting it, answering for it, its calendar, and the zone that it is set in."""

from datetime import UTC

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language, gettext, override
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.languages import offered
from game.links import shareable_url
from social.families import calendar_feed, next_game, time_zone
from social.families.current import CurrentMember, with_calendar
from social.families.forms import NextGameForm
from social.families.models import Member, new_token

from .access import for_members, for_organisers, page


def calendar_url(request: HttpRequest, member: Member) -> str:
    return shareable_url(request, reverse("calendar", args=[member.calendar_token]))


@require_POST
@for_members
def answer(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    at = next_game.next_at(current.member.table)
    if at and request.POST.get("game_at") == at.isoformat():
        next_game.answer(current.member, at.astimezone(UTC), is_in=request.POST.get("answer") == "in")
    else:
        messages.error(request, gettext("The time has changed, so please answer again."))
    return redirect("our_table", current.member.table_id)


@for_organisers
def set_next(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    at = next_game.next_at(table)
    shown = {"day": at.date().isoformat(), "time": f"{at:%H:%M}"} if at else {}
    form = NextGameForm(request.POST or None, initial=shown | {"zone": table.zone, "weekly": table.weekly})
    if "cancel" in request.POST:
        next_game.set_next(table, None, None, weekly=False)
    elif form.is_valid():
        given = form.cleaned_data
        time_zone.move_to(table, given["zone"])
        next_game.set_next(table, given["day"], given["time"], weekly=given["weekly"])
    else:
        context = {"form": form, "next": at, "asks_zone": not (form.is_bound or table.is_zone_known)}
        return page(request, current, "next_game", context, status=400 if form.is_bound else 200)
    return redirect("our_table", table.code)


@require_safe
@never_cache
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    member = with_calendar(token)
    if member is None:
        raise Http404
    link = shareable_url(request, reverse("table", args=[member.table_id]))
    # A calendar service fetches this from its own servers, so the address carries the member's language.
    with override(offered(request.GET.get("language")) or get_language()):
        feed = calendar_feed.feed(member.table, link)
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")


@require_POST
@for_members
def new_calendar(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    Member.objects.filter(pk=current.member.pk).update(calendar_token=new_token())
    for link in current.member.merged_links.all():
        link.calendar_token = new_token()
        link.save()
    messages.success(request, gettext("Your calendar has a new address. Add it again."))
    return redirect("our_table", current.member.table_id)


@require_safe
@for_members
def at_game_end(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    """What a game's end offers a member about the next one."""
    context = {"same_time": next_game.same_time_next_week(current.member.table)}
    return page(request, current, "next_week", context)


@require_POST
@for_organisers
def same_time(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    if at := next_game.same_time_next_week(table):
        next_game.set_next(table, at.date(), at.time(), weekly=False)
    elif next_game.next_at(table):
        messages.info(request, gettext("The next game had already been set."))
    else:
        return redirect("next_game", table.code)
    return redirect("our_table", table.code)


@require_POST
@for_organisers
def skip(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    at = next_game.next_at(table)
    if at and table.weekly and request.POST.get("game_at") == at.isoformat():
        next_game.skip(table, at)
        messages.success(request, gettext("That week is skipped. Tell the others with Remind the group."))
    else:
        messages.error(request, gettext("The time has changed, so nothing was skipped."))
    return redirect("our_table", table.code)


@require_POST
@for_organisers
def give_zone(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    time_zone.take_from_browser(current.member.table, request.POST.get("zone", ""))
    return HttpResponse(status=204)
