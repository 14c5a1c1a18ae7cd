"""Keeps guests from opening tables or reading statistics on a family-only site."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from .identity import Identity, account_of

View = Callable[..., HttpResponse]


def may_open_tables(identity: Identity) -> bool:
    return identity.user_id is not None or not settings.SWIPE_PRIVATE


def accounts_only_if_private(view: View) -> View:
    """Refuses guests on a family-only site, without revealing whether the player in the URL exists."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.SWIPE_PRIVATE or account_of(request):
            return view(request, **kwargs)
        refusal = (
            JsonResponse({"error": "This site is family only. Sign in first."}, status=403)
            if request.path.startswith("/api/")
            else render(request, "account/family_only.html", status=403)
        )
        add_never_cache_headers(refusal)
        return refusal

    return checked
