"""A kept table's own page, its next game, and becoming or ceasing to be one of its members."""

from datetime import UTC
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import identify
from game.engine.errors import Refusal
from game.links import shareable_url
from game.players import accounts, passes
from game.store import tables
from game.table.commands import FreeLobbySeat
from game.translation import current_words
from game.views.players import go_to, remember_guest
from social.dialogs import page_beneath
from social.families import devices, members, next_game, week
from social.families.current import CurrentMember, current_members, with_calendar
from social.families.forms import NextGameForm, zones
from social.families.models import Member, new_token
from social.families.present import who_is_there

from .access import for_members, for_organisers, page, refused


def calendar_url(request: HttpRequest, member: Member) -> str:
    return shareable_url(request, reverse("calendar", args=[member.calendar_token]))


@require_safe
@for_members
def home(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    me, table, user_id = current.member, current.member.table, identify(request).user_id
    answers, feed = next_game.answers(table), calendar_url(request, me)
    everyone = list(current_members().filter(table=table).order_by("since"))
    context = {
        "next": next_game.next_at(table),
        "answer": answers.get(me.pk),
        "coming": [member for member in everyone if answers.get(member.pk)],
        "not_coming": [member for member in everyone if answers.get(member.pk) is False],
        "there": who_is_there(table.code),
        "is_at_table": page_beneath(request) == reverse("table", args=[table.code]),
        "feed": feed,
        "webcal": "webcal" + feed[feed.index(":") :],
        "a_try": week.current_try(me),
        "requests": devices.waiting(table.code) if current.organises else [],
        "may_join_account": user_id and not me.user_id and all(each.user_id != user_id for each in everyone),
    }
    return page(request, current, "home", context)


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
        next_game.set_next(table, None, None, table.zone, weekly=False)
    elif form.is_valid():
        given = form.cleaned_data
        next_game.set_next(table, given["day"], given["time"], given["zone"], weekly=given["weekly"])
    else:
        context = {
            "form": form,
            "zones": zones(),
            "next": at,
            "asks_zone": not (form.is_bound or table.next_date),
        }
        return page(request, current, "next_game", context, status=400 if form.is_bound else 200)
    return redirect("our_table", table.code)


@require_safe
@never_cache
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    member = with_calendar(token)
    if member is None:
        raise Http404
    link = shareable_url(request, reverse("table", args=[member.table_id]))
    return HttpResponse(next_game.feed(member.table, link), content_type="text/calendar; charset=utf-8")


@require_POST
@for_members
def new_calendar(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    Member.objects.filter(pk=current.member.pk).update(calendar_token=new_token())
    for link in current.member.merged_links.all():
        link.calendar_token = new_token()
        link.save()
    messages.success(request, gettext("Your calendar has a new address. Add it again."))
    return redirect("our_table", current.member.table_id)


@require_POST
@for_members
def switch(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    code = current.member.table_id
    chosen = next((other for other in current.others if other.id == request.POST.get("member")), None)
    if chosen is None:
        return redirect("our_table", code)
    passes.choose(identify(request), chosen)
    response: HttpResponse = redirect("our_table", code)
    if "at_table" in request.POST:
        tables.change(code, FreeLobbySeat(current.browser_player.id))
        response = go_to(request, f"{reverse('table', args=[code])}?player={chosen.id}")
    remember_guest(response, chosen)
    return response


@require_POST
@partial(for_members, holds_table=False)
def join_account(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    """This view takes no lock, since `accounts.take` locks all of the player's tables in order."""
    identity = identify(request)
    if identity.user_id and not accounts.take(identity, current.browser_player.id):
        messages.error(request, gettext("That did not work. Please try again."))
    return redirect("our_table", current.member.table_id)


@require_POST
@for_organisers
def answer_device(request: HttpRequest, current: CurrentMember, number: int) -> HttpResponse:
    code = current.member.table_id
    try:
        with tables.row_lock(code):
            for waiting in devices.waiting(code).filter(pk=number):
                devices.answer(waiting, is_them="yes" in request.POST)
    except Refusal as refusal:
        messages.error(request, refusal.why.say(current_words()))
    return redirect("our_table", code)


@for_members
def leave(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    me = current.member
    if me.user_id and not current.is_signed_in:
        return refused(request, gettext("Sign in to leave this table."), me.table_id, 403)
    ends_it = members.ends_the_table(me)
    # The table is deleted only if the form warned of it.
    if request.method == "POST" and ends_it == ("ends_it" in request.POST):
        members.remove(me, erase="erase" in request.POST)
        messages.success(request, gettext("You have left %(table)s.") % {"table": me.table.name})
        return go_to(request, "/")
    heir = members.heir_of(me) if me.is_organiser else None
    return page(
        request,
        current,
        "leave",
        {"ends_it": ends_it, "heir": heir if heir and not heir.is_organiser else None},
    )
