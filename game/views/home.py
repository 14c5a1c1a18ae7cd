"""The join screen."""

from dataclasses import replace
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache

from accounts import bans
from accounts.family_only import may_open_tables
from accounts.identity import NAME_COOKIE, Identity, identify, remember, request_address
from game.bent_links import page_of
from game.codes import ROBOTS_COOKIE, BadCode, normalise_code, random_code
from game.engine.errors import Refusal
from game.players import accounts, changes, passes
from game.players.who import BrowserPlayer, choices_at, everyone, pick
from game.store import tables
from game.table.names import BadName, clean_name
from game.table.state import Table
from game.translation import current_words

from .players import on_join_screen, remember_guest


class JoinForm(forms.Form):
    """A game against robots needs neither a code nor a name."""

    robots = forms.BooleanField(required=False)
    name = forms.CharField(required=False)
    code = forms.CharField(required=False)

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        if self.cleaned_data["robots"] and not typed:
            return ""
        try:
            return clean_name(typed)
        except BadName as error:
            raise forms.ValidationError(error.why.say(current_words())) from None

    def clean_code(self) -> str:
        if self.cleaned_data["robots"]:
            return random_code()
        try:
            return normalise_code(self.cleaned_data["code"])
        except BadCode as error:
            raise forms.ValidationError(error.why.say(current_words())) from None


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if explanation := bans.explanation(request):
        return explanation
    identity = identify(request)
    if request.method != "POST":
        code = request.GET.get("code") or (random_code() if may_open_tables(identity) else "")
        browser_player = on_join_screen(identity)
        name = identity.name or (browser_player.name if browser_player else "")
        return _screen(request, JoinForm(initial={"name": name, "code": code}))
    if "robots" not in request.POST and (page := page_of(request.POST.get("code", ""))):
        return redirect(page)
    if "greeted" in request.POST and not identity.user_id:
        return redirect("/?" + urlencode({"code": request.POST.get("code", "")[:200], "signed_out": "yes"}))

    form = JoinForm(request.POST)
    if identity.user_id:
        del form.fields["name"]
    if form.is_valid():
        try:
            return _to_table(request, identity, form)
        except Refusal as refusal:
            form.add_error("name", refusal.why.say(current_words()))
    is_invited = "invited" in request.POST and "code" in form.cleaned_data
    return _screen(request, form, invited_to=form.cleaned_data["code"] if is_invited else "")


def _to_table(request: HttpRequest, identity: Identity, form: JoinForm) -> HttpResponse:
    code, name, with_robots = (form.cleaned_data.get(field) for field in ("code", "name", "robots"))
    table = tables.with_deadlines_applied(tables.load(str(code)))
    browser_player = _chosen(request, identity, table, name or "")
    path = address = reverse("table", args=[code])
    if browser_player:
        passes.choose(identity, browser_player)
        now = identity if identity.user_id else replace(identity, name=browser_player.name)
        usual = pick(now, table, choices_at(now, table))
        address += "" if usual and usual.id == browser_player.id else f"?player={browser_player.id}"
    response = redirect(f"{address}#robots" if with_robots else address)
    if with_robots:
        remember(response, ROBOTS_COOKIE, str(code))
    if browser_player and browser_player.is_own_guest:
        remember_guest(response, browser_player)
    elif not (browser_player or identity.name):
        # The cookie is for this table alone, so that a link to another table still asks for their name.
        remember(response, NAME_COOKIE, _no_name())
        response.cookies[NAME_COOKIE]["path"] = path
    return response


def _no_name() -> str:
    return pgettext("name of a guest who gave none", "Player")


def _chosen(request: HttpRequest, identity: Identity, table: Table, name: str) -> BrowserPlayer | None:
    """The player for the typed name. A new name makes a new guest. None if no name was given."""
    choices = choices_at(identity, table)
    if identity.user_id:
        return next((each for each in choices if each.is_signed_in), None)
    if not name:
        return None
    if named := [each for each in choices if each.answers_to(name)]:
        browser_player = pick(identity, table, named, name) or named[0]
    elif not identity.name and [each.name for each in choices if each.is_own_guest] == [_no_name()]:
        browser_player = next(each for each in choices if each.is_own_guest)
    else:
        return passes.add_guest(identity, name, request_address(request))
    if browser_player.is_own_guest and not browser_player.membership and browser_player.name != name:
        changes.change_guest(browser_player.player, guest_name=name)
    return browser_player


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """What a table's link shows to a guest with no name yet, and to a messaging app's preview."""
    return _screen(request, JoinForm(initial={"code": code}), invited_to=code)


def _screen(request: HttpRequest, form: JoinForm, invited_to: str = "") -> HttpResponse:
    identity = identify(request)
    browser_player = on_join_screen(identity)
    context = {
        "form": form,
        "identity": identity,
        "browser_player": browser_player,
        "avatar": browser_player.avatar if browser_player else identity.avatar,
        "has_others": any(
            not browser_player or each.id != browser_player.id
            for each in everyone(identity)
            if each.name != _no_name()
        ),
        "offers": [
            each for each in accounts.candidates(identity) if identity.user_id and not each.is_declined
        ],
        "invited_to": invited_to,
        # Someone who asks for a code, or is mending what they typed, wants the form.
        "greets": not form.is_bound and "code" not in request.GET,
        "no_name": _no_name(),
        "may_open_tables": may_open_tables(identity),
    }
    return render(request, "home/invitation.html" if invited_to else "home/home.html", context)
