"""Relaxes the `form-action` policy, only on the pages that lead to a sister game.

Browsers apply that policy to every redirect after a form, and we cannot know where a sister game redirects.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest
from django.urls import reverse

form_may_leave = csp_update({"form-action": ["https:", "http:"]})


def form_may_leave_if_sent_by_sister(view: Callable[..., Any]) -> Callable[..., Any]:
    """For sign-in pages, which redirect straight to a sister game if it needs no consent or gets an error."""
    relaxed = form_may_leave(view)

    @wraps(view)
    def choose(request: HttpRequest) -> Any:
        next_url = request.POST.get("next") or request.GET.get("next", "")
        return (relaxed if next_url.startswith(reverse("idp:oidc:authorization")) else view)(request)

    return choose
