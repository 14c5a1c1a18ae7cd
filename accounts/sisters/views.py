"""The pages around a sister game's sign-in."""

import logging
from collections.abc import Callable
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import forms as allauth_forms
from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.openid_connect import views as oidc_views
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from requests import RequestException

from accounts import fields
from accounts.forms import ConfirmedForm
from accounts.identity import request_address
from accounts.reset import TABLE_PATH
from accounts.sign_in import NameRaceMixin
from accounts.stale_pages import for_accounts
from realtime import lanes
from realtime.limits import Allowance

from .client import link_of

logger = logging.getLogger(__name__)
STARTS = Allowance("sister-sign-in", 60, 60)
# The next URL is kept in the session, since allauth drops its copy when a sign-in is cancelled or fails.
NEXT = "after_sister_sign_in"


@lanes.SLOW.runs
@never_cache
def sign_in(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Starts a sister game's sign-in.

    It takes a GET, so pages with the button keep a strict `form-action`.
    """
    _need_sister(provider_id)
    if "connect" in (request.GET.get("process"), request.POST.get("process")):
        return redirect("sister_link")
    return _go_to_sister(request, "login", get_next_redirect_url(request))


@lanes.SLOW.runs
@never_cache
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _asking_sister(request, lambda: oidc_views.callback(request, provider_id))


@never_cache
def cancelled(request: HttpRequest) -> HttpResponse:
    next_url = request.session.get(NEXT) or ""
    table = next_url if TABLE_PATH.fullmatch(next_url) else ""
    return render(request, "socialaccount/login_cancelled.html", {"table": table})


@lanes.SLOW.runs_posts
@never_cache
@for_accounts
def link(request: HttpRequest) -> HttpResponse:
    _need_sister(settings.SWIPE_OIDC_ID)
    form = ConfirmedForm(request)
    if form.is_valid():
        return _go_to_sister(request, "connect", reverse("account"))
    return render(request, "socialaccount/link.html", {"form": form})


@lanes.COSTLY.runs_posts
@never_cache
@for_accounts
def unlink(request: HttpRequest) -> HttpResponse:
    _need_sister(settings.SWIPE_OIDC_ID)
    form = ConfirmedForm(request)
    if not form.user.has_usable_password():
        messages.error(request, _("Choose a password first, or you would have no way to sign in."))
        return redirect("account_set_password")
    if not form.is_valid():
        return render(request, "socialaccount/unlink.html", {"form": form})
    link_of(form.user).delete()
    messages.success(request, _("%(game)s is no longer linked.") % {"game": settings.SWIPE_OIDC_NAME})
    return redirect("account")


def _need_sister(provider_id: str) -> None:
    if not settings.SWIPE_OIDC_URL or provider_id != settings.SWIPE_OIDC_ID:
        raise Http404


def _go_to_sister(request: HttpRequest, process: str, next_url: str | None) -> HttpResponse:
    if not STARTS.take(request_address(request)):
        return render(request, "429.html", status=429)
    request.session[NEXT] = next_url
    provider = get_adapter().get_provider(request, settings.SWIPE_OIDC_ID)
    return _asking_sister(request, lambda: provider.redirect(request, process, next_url=next_url))


def _asking_sister(request: HttpRequest, step: Callable[[], HttpResponse]) -> HttpResponse:
    """Shows an error page if the sister game is down or answers nonsense. allauth would give a 500."""
    try:
        return step()
    except (RequestException, AttributeError, KeyError, TypeError, ValueError) as error:
        logger.warning("%s gave no usable answer: %r", settings.SWIPE_OIDC_NAME, error)
        return render(request, "socialaccount/authentication_error.html", status=502)


class ChooseNameForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"username": fields.name_field()}

    def clean(self) -> dict[str, Any]:
        return {**self.cleaned_data, "email": self.sociallogin.user.email}


class ChooseNameView(NameRaceMixin, allauth_views.SignupView):  # type: ignore[misc]
    pass
