"""A kept table's own page, its next game, and becoming or ceasing to be one of its members."""

from datetime import UTC

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.identity import identify
from game.links import shareable_url
from game.store import tables
from game.table.commands import SendMemberOut
from social.families import browsers, members, next_game, week
from social.families.browsers import Seen
from social.families.forms import NextGameForm, zones
from social.families.models import Member, new_token
from social.families.present import who_is_there
from social.visitors import code_or_nothing, page_beneath

from .access import for_members, for_organisers, page, refused


def calendar_url(request: HttpRequest, member: Member) -> str:
    return shareable_url(request, reverse("calendar", args=[member.calendar_token]))


def _go_to(request: HttpRequest, path: str) -> HttpResponse:
    """Out of the dialog, since the page beneath it is no longer this person's."""
    return HttpResponseClientRedirect(path) if request.headers.get("HX-Request") else redirect(path)


@require_safe
@for_members
def home(request: HttpRequest, seen: Seen) -> HttpResponse:
    me, table, user_id = seen.member, seen.member.table, identify(request).user_id
    answers, feed = next_game.answers(table), calendar_url(request, me)
    everyone = list(table.members.filter(is_current=True).select_related("user").order_by("since"))
    context = {
        "next": next_game.next_at(table),
        "answer": answers.get(me.pk),
        "coming": [member for member in everyone if answers.get(member.pk)],
        "not_coming": [member for member in everyone if answers.get(member.pk) is False],
        "there": who_is_there(table.code),
        "is_at_table": page_beneath(request) == reverse("table", args=[table.code]),
        "feed": feed,
        "webcal": "webcal" + feed[feed.index(":") :],
        "a_try": week.try_in_hand(me),
        "may_join_account": user_id and not me.user_id and all(each.user_id != user_id for each in everyone),
    }
    return page(request, seen, "home", context)


@require_POST
@for_members
def answer(request: HttpRequest, seen: Seen) -> HttpResponse:
    at = next_game.next_at(seen.member.table)
    if at and request.POST.get("game_at") == at.isoformat():
        next_game.answer(seen.member, at.astimezone(UTC), is_in=request.POST.get("answer") == "in")
    else:
        messages.error(request, gettext("The time has changed, so please answer again."))
    return redirect("our_table", seen.member.table_id)


@for_organisers
def set_next(request: HttpRequest, seen: Seen) -> HttpResponse:
    table = seen.member.table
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
        return page(request, seen, "next_game", context, is_refusal=form.is_bound)
    return redirect("our_table", table.code)


@require_safe
@never_cache
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    member = browsers.current_members().filter(calendar_token=token).first()
    if member is None:
        raise Http404
    link = shareable_url(request, reverse("table", args=[member.table_id]))
    return HttpResponse(next_game.feed(member.table, link), content_type="text/calendar; charset=utf-8")


@require_POST
@for_members
def new_calendar(request: HttpRequest, seen: Seen) -> HttpResponse:
    Member.objects.filter(pk=seen.member.pk).update(calendar_token=new_token())
    messages.success(request, gettext("Your calendar has a new address. Add it again."))
    return redirect("our_table", seen.member.table_id)


@never_cache
def personal_link(request: HttpRequest, code: str) -> HttpResponse:
    """The token follows the # and is posted by the page, so no log has it and opening it changes nothing."""
    code, token = code_or_nothing(code), request.POST.get("token", "")
    if not code:
        raise Http404
    member = browsers.with_token(code, token) if token else None
    if request.method == "POST" and member is None:
        problem = gettext("This link no longer works. Ask the table’s organiser for a new one.")
        return refused(request, problem, code, 404)
    if member and "yes" in request.POST:
        browsers.follow_link(identify(request), code, token)
        return redirect("our_table", code)
    return render(request, "families/personal_link.html", {"code": code, "member": member, "token": token})


@require_POST
@for_members
def switch(request: HttpRequest, seen: Seen) -> HttpResponse:
    code = seen.member.table_id
    chosen = next((other for other in seen.others if other.pk == request.POST.get("member")), None)
    if chosen:
        browsers.choose(identify(request), chosen)
    if chosen and "at_table" in request.POST:
        tables.change(code, SendMemberOut(seen.member.pk, "switched"))
        return _go_to(request, reverse("table", args=[code]))
    return redirect("our_table", code)


@require_POST
@for_members
def join_account(request: HttpRequest, seen: Seen) -> HttpResponse:
    if user_id := identify(request).user_id:
        members.give_account(seen.member, user_id)
    return redirect("our_table", seen.member.table_id)


@for_members
def leave(request: HttpRequest, seen: Seen) -> HttpResponse:
    me = seen.member
    if me.user_id and not seen.is_signed_in:
        return refused(request, gettext("Sign in to leave this table."), me.table_id, 403)
    ends_it = members.ends_the_table(me)
    # The table is deleted only if the form warned of it.
    if request.method == "POST" and ends_it == ("ends_it" in request.POST):
        members.remove(me, erase="erase" in request.POST)
        messages.success(request, gettext("You have left %(table)s.") % {"table": me.table.name})
        return _go_to(request, "/")
    heir = members.heir_of(me) if me.is_organiser else None
    return page(
        request, seen, "leave", {"ends_it": ends_it, "heir": heir if heir and not heir.is_organiser else None}
    )
