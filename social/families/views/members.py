"""The members, and what an organiser can do about each."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from game import qr
from game.engine.errors import Refusal
from game.links import shareable_url
from game.translation import current_words
from social.families import members
from social.families.current import CurrentMember
from social.families.forms import NameForm, TableNameForm
from social.families.models import Member
from wording import Why

from .access import for_members, for_organisers, page
from .home import table_page


def _status(refusal: Refusal) -> int:
    return 429 if refusal.why.code.startswith("too_many") else 400


@for_members
def everyone(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    """Adds a member. They are listed on the table's page."""
    table, status = current.member.table, 400
    form = NameForm(request.POST if request.method == "POST" and current.organises else None)
    if form.is_valid():
        try:
            return redirect("member", table.code, members.add(table, form.cleaned_data["name"]).pk)
        except Refusal as refusal:
            form.add_error("name", refusal.why.say(current_words()))
            status = _status(refusal)
    return table_page(request, current, form, status if form.is_bound else 200)


@for_organisers
def one(request: HttpRequest, current: CurrentMember, key: str) -> HttpResponse:
    table, action = current.member.table, request.POST.get("action")
    others = members.by_name(table)
    member = next(
        (each for each in others if each.pk == key and (each.is_current or action == "erase")), None
    )
    if member is None:
        if action:
            messages.error(request, Why("no_such_member", {}).say(current_words()))
        return redirect("our_table", table.code)
    # Two members who both have accounts cannot be merged.
    twins = [each for each in others if each != member and not (each.user_id and member.user_id)]
    form = NameForm(request.POST if action == "rename" else None, initial={"name": member.name})
    try:
        with transaction.atomic():
            if form.is_valid():
                members.rename(member, form.cleaned_data["name"])
                messages.success(request, gettext("The name is saved."))
                return redirect("member", table.code, key)
            if action and not form.is_bound:
                shown = _act(request, current, member, action, twins)
                return (
                    redirect("member", table.code, shown.pk) if shown else redirect("our_table", table.code)
                )
    except Refusal as refusal:
        if not form.is_bound:
            messages.error(request, refusal.why.say(current_words()))
            return redirect("member", table.code, key)
        form.add_error("name", refusal.why.say(current_words()))
    link = shareable_url(request, reverse("personal_link", args=[table.code])) + f"#{member.token}"
    context = {"member": member, "form": form, "link": link, "qr": qr.data_url(link), "twins": twins}
    return page(request, current, "member", context, status=400 if form.is_bound else 200)


def _act(
    request: HttpRequest, current: CurrentMember, member: Member, action: str, twins: list[Member]
) -> Member | None:
    """Returns the member whose page comes next, if any."""
    twin = next((each for each in twins if each.pk == request.POST.get("twin")), None)
    if action == "new_link":
        members.replace_link(member)
        messages.success(request, gettext("Here is the new link. The old one no longer works."))
    elif action in ("large_on", "large_off"):
        member.opens_large = action == "large_on"
        member.save(update_fields=["opens_large"])
    elif action == "merge" and twin:
        member = members.merge(twin, into=member)
        messages.success(request, gettext("The two are now one member."))
    elif action in ("remove", "erase") and member != current.member:
        was_member = member.is_current
        members.remove(member, erase=action == "erase")
        messages.success(
            request,
            gettext("They are no longer a member.") if was_member else gettext("Their name is erased."),
        )
        return None
    elif action in ("promote", "demote"):
        if not members.set_organiser(member, action == "promote"):
            messages.error(request, gettext("A table needs an organiser, and an organiser needs an account."))
        return None if member == current.member and not member.is_organiser else member
    else:
        messages.error(request, gettext("That did not work. Please try again."))
    return member


@for_organisers
def rename_table(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    form = TableNameForm(request.POST or None, initial={"name": table.name})
    if not form.is_valid():
        return page(request, current, "rename", {"form": form}, status=400 if form.is_bound else 200)
    members.rename_table(table, form.cleaned_data["name"])
    return redirect("our_table", table.code)
