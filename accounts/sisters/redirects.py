"""Browsers hold every redirect after a form to the page's form-action, and a sister game's redirects are
its own affair. Only the pages on the way to one are let off."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest
from django.urls import reverse

form_may_leave = csp_update({"form-action": ["https:", "http:"]})


def form_may_leave_if_sent_by_sister(view: Callable[..., Any]) -> Callable[..., Any]:
    """For sign-in pages: a sister game that needs no consent, or is owed an error, comes straight after."""
    let_off = form_may_leave(view)

    @wraps(view)
    def choose(request: HttpRequest) -> Any:
        next_url = request.POST.get("next") or request.GET.get("next", "")
        return (let_off if next_url.startswith(reverse("idp:oidc:authorization")) else view)(request)

    return choose
