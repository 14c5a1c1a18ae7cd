"""The members, and what an organiser can do about each."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from game import qr
from game.engine.errors import Refusal
from game.links import shareable_url
from game.table.names import likeness
from game.translation import current_words
from social.families import members
from social.families.browsers import Seen
from social.families.forms import NameForm, TableNameForm
from social.families.models import KeptTable, Member

from .access import for_members, for_organisers, page


def _everyone(table: KeptTable) -> list[Member]:
    return list(table.members.exclude(name="").select_related("user").order_by("since", "pk"))


def _name_is_free(form: NameForm, table: KeptTable, but: Member | None = None) -> bool:
    """It also makes a second press of Add harmless."""
    if not form.is_valid():
        return False
    name = form.cleaned_data["name"]
    if any(
        likeness(each.name) == likeness(name) for each in _everyone(table) if each.is_current and each != but
    ):
        form.add_error("name", gettext("There is already a member called %(name)s.") % {"name": name})
    return not form.errors


@for_members
def everyone(request: HttpRequest, seen: Seen) -> HttpResponse:
    table = seen.member.table
    form = NameForm(request.POST if request.method == "POST" and seen.organises else None)
    if _name_is_free(form, table):
        try:
            return redirect("member", table.code, members.add(table, form.cleaned_data["name"]).pk)
        except Refusal as refusal:
            form.add_error("name", refusal.why.say(current_words()))
    current = [each for each in _everyone(table) if each.is_current]
    current.sort(key=lambda each: current_words().sort_key(each.name))
    return page(request, seen, "members", {"members": current, "form": form}, is_refusal=form.is_bound)


@for_organisers
def one(request: HttpRequest, seen: Seen, key: str) -> HttpResponse:
    table = seen.member.table
    others = _everyone(table)
    member = next((each for each in others if each.pk == key and each.is_current), None)
    if member is None:
        return redirect("members", table.code)
    # Two accounts are two people.
    twins = [each for each in others if each != member and not (each.user_id and member.user_id)]
    action = request.POST.get("action")
    form = NameForm(request.POST if action == "rename" else None, initial={"name": member.name})
    if _name_is_free(form, table, but=member):
        members.rename(member, form.cleaned_data["name"])
        messages.success(request, gettext("The name is saved."))
    elif action and not form.is_bound:
        _act(request, seen, member, action, twins)
    else:
        link = shareable_url(request, reverse("personal_link", args=[table.code])) + f"#{member.token}"
        context = {"member": member, "form": form, "link": link, "qr": qr.data_url(link), "twins": twins}
        return page(request, seen, "member", context, is_refusal=form.is_bound)
    if member == seen.member and not member.is_organiser:
        return redirect("members", table.code)
    return redirect("member", table.code, key)


def _act(request: HttpRequest, seen: Seen, member: Member, action: str, twins: list[Member]) -> None:
    twin = next((each for each in twins if each.pk == request.POST.get("twin")), None)
    if action == "new_link":
        members.replace_link(member)
        messages.success(request, gettext("Here is the new link. The old one no longer works."))
    elif action == "merge" and twin:
        members.merge(twin, into=member)
        messages.success(request, gettext("The two are now one member."))
    elif action in ("remove", "erase") and member != seen.member:
        members.remove(member, erase=action == "erase")
        messages.success(request, gettext("They are no longer a member."))
    elif action in ("promote", "demote"):
        try:
            if not members.set_organiser(member, action == "promote"):
                messages.error(
                    request, gettext("A table needs an organiser, and an organiser needs an account.")
                )
        except Refusal as refusal:
            messages.error(request, refusal.why.say(current_words()))
    else:
        messages.error(request, gettext("That did not work. Please try again."))


@for_organisers
def rename_table(request: HttpRequest, seen: Seen) -> HttpResponse:
    table = seen.member.table
    form = TableNameForm(request.POST or None, initial={"name": table.name})
    if not form.is_valid():
        return page(request, seen, "rename", {"form": form}, is_refusal=form.is_bound)
    members.rename_table(table, form.cleaned_data["name"])
    return redirect("our_table", table.code)
