"""The join screen."""

from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache

from accounts import bans
from accounts.family import may_open_tables
from accounts.identity import NAME_COOKIE, identify, remember
from game.codes import BadCode, normalise_code, random_code
from game.store.tables import unfinished_games
from game.table.names import BadName, clean_name
from game.translation import current_words


class JoinForm(forms.Form):
    """Against robots it needs no code, and no name either."""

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
        return _screen(request, JoinForm(initial={"name": identity.name, "code": code}))
    if "greeted" in request.POST and not identity.user_id:
        return redirect("/?" + urlencode({"code": request.POST.get("code", "")[:200], "signed_out": "yes"}))

    form = JoinForm(request.POST)
    if identity.user_id:
        del form.fields["name"]
    if not form.is_valid():
        is_invited = "invited" in request.POST and "code" in form.cleaned_data
        return _screen(request, form, invited_to=form.cleaned_data["code"] if is_invited else "")

    table = reverse("table", args=[form.cleaned_data["code"]])
    response = redirect(f"{table}#robots" if form.cleaned_data["robots"] else table)
    if name := form.cleaned_data.get("name"):
        remember(response, NAME_COOKIE, name)
    elif not identity.name:
        # For this table alone, so that a family's link still asks who they are.
        remember(response, NAME_COOKIE, pgettext("name of a guest who gave none", "Player"))
        response.cookies[NAME_COOKIE]["path"] = table
    return response


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """What a table's link shows to a guest with no name yet, and to a messaging app's preview."""
    return _screen(request, JoinForm(initial={"code": code}), invited_to=code)


def _screen(request: HttpRequest, form: JoinForm, invited_to: str = "") -> HttpResponse:
    identity = identify(request)
    games = [] if invited_to else unfinished_games(identity)
    context = {"form": form, "identity": identity, "invited_to": invited_to, "games": games}
    return render(request, "home/home.html", context | {"may_open_tables": may_open_tables(identity)})
