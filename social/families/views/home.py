"""A kept table's own page, and becoming or ceasing to be one of its members."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import identify
from game.engine.errors import Refusal
from game.links import shareable_url
from game.players import accounts, passes
from game.store import tables
from game.table.commands import FreeLobbySeat
from game.translation import current_words
from game.views.players import go_to, remember_guest
from social.families import devices, members, next_game, record, standings, week
from social.families.current import CurrentMember
from social.families.forms import NameForm
from social.families.models import KeptTable, Member
from social.families.present import who_is_there

from .access import for_members, for_organisers, page, refused
from .next_game import calendar_url
from .our_record import members_by_id, rows_of


@require_safe
@for_members
def home(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    return table_page(request, current, NameForm())


def table_page(
    request: HttpRequest, current: CurrentMember, form: NameForm, status: int = 200
) -> HttpResponse:
    """`form` is the one that adds a member."""
    me, table, user_id = current.member, current.member.table, identify(request).user_id
    named = members.by_name(table)
    everyone = [each for each in named if each.is_current]
    a_try = week.this_weeks_try(me)
    context = {
        "there": who_is_there(table.code),
        "requests": devices.waiting(table.code) if current.organises else [],
        **_next_game(request, me, everyone),
        **_record(table),
        "a_try": a_try,
        "week_leaders": week.leaders(a_try),
        "left_over": week.left_over(me),
        "members": everyone,
        "unopened": members.yet_to_open_their_link(table) if current.organises else (),
        "former": [each for each in named if not each.is_current and current.organises],
        "form": form,
        "may_join_account": user_id and not me.user_id and all(each.user_id != user_id for each in everyone),
    }
    return page(request, current, "home", context, status=status)


def _next_game(request: HttpRequest, me: Member, everyone: list[Member]) -> dict[str, object]:
    at, feed = next_game.next_at(me.table), f"{calendar_url(request, me)}?language={get_language()}"
    answers = next_game.answers(me.table, at) if at else {}
    coming = [each for each in everyone if answers.get(each.pk)]
    return {
        "next": at,
        "same_time": next_game.same_time_next_week(me.table),
        "answer": answers.get(me.pk),
        "coming": coming,
        "coming_names": [each.name for each in coming],
        "not_coming": [each for each in everyone if answers.get(each.pk) is False],
        "silent": [each for each in everyone if each.pk not in answers],
        "link": shareable_url(request, reverse("table", args=[me.table_id])),
        "feed": feed,
        "webcal": "webcal" + feed[feed.index(":") :],
    }


def _record(table: KeptTable) -> dict[str, object]:
    years = standings.standings_of(table).years
    year = max(years, default=None)
    return {
        "games": list(record.with_scores(table, table.games.filter(is_struck=False).order_by("-pk")[:1])),
        "year": year,
        "rows": rows_of(years[year], members_by_id(table)) if year else [],
    }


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
