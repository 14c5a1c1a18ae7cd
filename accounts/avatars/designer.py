"""The designer, as a page and as a dialog."""

import json
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache

from accounts.identity import AVATAR_COOKIE, identify, remember
from accounts.models import User

from . import avatar_url
from .design import VERSION, Look, design_for_name, digit_of, read_design, write_design
from .parts import CONTEXT, PARTS, STARTING_POINTS


class DesignForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for key, part in PARTS.items():
            digits = [(digit_of(key, choice), label) for choice, label in part.choices.items()]
            self.fields[key] = forms.ChoiceField(choices=digits)

    def design(self) -> str:
        return VERSION + "".join(self.cleaned_data[key] for key in PARTS)


@never_cache
def designer(request: HttpRequest) -> HttpResponse:
    identity = identify(request)
    name = identity.name if identity.user_id else request.GET.get("name") or identity.name
    if request.method == "POST":
        form = DesignForm(request.POST)
        if "forget" in request.POST:
            return _save(request, name, "")
        if form.is_valid():
            return _save(request, name, form.design())
        messages.error(request, _("That avatar could not be read. Please choose again."))
    look = read_design(identity.design or design_for_name(name))
    context = {
        "version": VERSION,
        "preview": avatar_url(name, write_design(look)),
        "has_design": bool(identity.design),
        "parts": _parts(look),
        "starts": [(pgettext(CONTEXT, label), _digits(start)) for label, start in STARTING_POINTS.items()],
    }
    return render(request, "account/avatar.html", context, status=400 if request.method == "POST" else 200)


def _parts(look: Look) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "label": pgettext(CONTEXT, part.label),
            "is_swatch": part.is_swatch,
            "choices": [
                {
                    "digit": digit_of(key, choice),
                    "value": choice,
                    "label": pgettext(part.label, label),
                    "on": choice == look[key],
                }
                for choice, label in part.choices.items()
            ],
        }
        for key, part in PARTS.items()
    ]


def _digits(look: Look) -> str:
    return json.dumps({key: digit_of(key, choice) for key, choice in look.items()})


def _save(request: HttpRequest, name: str, design: str) -> HttpResponse:
    if getattr(request, "htmx", False):
        events = {"avatar-saved": {"url": avatar_url(name, design), "design": design}, "close-dialog": {}}
        response = HttpResponse(status=204, headers={"HX-Trigger": json.dumps(events)})
    else:
        messages.success(request, _("Your avatar is saved."))
        response = redirect(get_next_redirect_url(request) or "/")
    if isinstance(request.user, User):
        request.user.avatar = design
        request.user.save(update_fields=["avatar"])
    else:
        remember(response, AVATAR_COOKIE, design)
    return response
