"""The Friends screen."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import account_of
from accounts.models import User
from game.translation import preset_query, uses_preset_from_query
from social.dialogs import render_for_guest, table_of

from . import contacts, invitations
from .circle import circle_of
from .contacts import Refused

CHANGES = {
    "add": contacts.add,
    "remove": contacts.remove,
    "block": contacts.block,
    "unblock": contacts.unblock,
}


@never_cache
@uses_preset_from_query
def friends(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    if user is None:
        return render_for_guest(request, "friends/guest.html")
    context: dict[str, object] = {"typed": request.GET.get("name", "")[:100]}
    if request.method == "POST":
        # A button in the list says what to do and to whom. Otherwise a name was typed.
        typed, button = request.POST.get("name", "")[:100], request.POST.get("do", "")[:100]
        action, _colon, name = button.partition(":") if button else ("add", "", typed)
        try:
            messages.success(request, _act(user, action, name, table_of(request)))
        except Refused as refusal:
            if not button:
                context = {"typed": typed, "problem": str(refusal)}
                return render(request, "friends/friends.html", _list(request, user) | context)
            messages.error(request, str(refusal))
        return redirect(reverse("friends") + _query(request))
    return render(request, "friends/friends.html", _list(request, user) | context)


@require_safe
@never_cache
@uses_preset_from_query
def friends_list(request: HttpRequest) -> HttpResponse:
    """The list alone, which an open screen fetches whenever its socket says that it has changed."""
    user = account_of(request)
    return render(request, "friends/list.html", _list(request, user)) if user else HttpResponse(status=403)


def _act(user: User, action: str, name: str, code: str) -> str:
    other = contacts.find_player(user, name)
    if action == "invite":
        return invitations.send(user, other, code)
    if action not in CHANGES:
        raise Refused(_("That button is out of date. Please try again."))
    return CHANGES[action](user, other)


def _query(request: HttpRequest) -> str:
    return f"?table={code}{preset_query('&')}" if (code := table_of(request)) else preset_query()


def _list(request: HttpRequest, user: User) -> dict[str, object]:
    code = table_of(request)
    return {"circle": circle_of(user.pk, code), "code": code, "query": _query(request)}
