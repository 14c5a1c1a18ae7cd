"""Handles forms from a page that was opened before a sign-in, sign-out, reset or deletion in another tab."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views import csrf

from .identity import account_of

View = Callable[..., HttpResponse]


def for_accounts(view: View) -> View:
    """`login_required`, which also says why a form that was sent did nothing."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if account_of(request):
            return view(request)
        if request.method == "POST":
            return signed_out(request)
        return redirect_to_login(request.get_full_path())

    return checked


def signed_out(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("You have been signed out. Sign in, and then try that again."))
    return redirect_to_login(request.get_full_path())


def for_guests(view: View) -> View:
    """For Sign in and Create account, which allauth skips without a word for someone who is signed in."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and account_of(request):
            return _signed_in_already(request)
        return view(request, **kwargs)

    return checked


def has_changed_account(request: HttpRequest) -> bool:
    """Whether a form was drawn for another account than the one now signed in, or for none."""
    shown = request.POST.get("shown_account")
    return shown is not None and shown != str(request.user.pk or "")


def became_someone_else(request: HttpRequest) -> HttpResponse:
    return render(request, "account/someone_else.html", status=409)


def same_account_middleware(get_response: View) -> View:
    """Refuses a form that was drawn for another account. Each view handles a signed-out browser itself."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and has_changed_account(request) and account_of(request):
            return became_someone_else(request)
        return get_response(request)

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Explains a stale sign-in form, since any sign-in changes the CSRF token. The post is never acted on."""
    is_sign_in_form = request.path in (reverse("account_login"), reverse("account_signup"))
    if not is_sign_in_form or not reason.endswith("incorrect."):
        return csrf.csrf_failure(request, reason)
    if account_of(request):
        return _signed_in_already(request)
    messages.error(request, _("That page had gone stale. Please try again."))
    return redirect(passthrough_next_redirect_url(request, request.path, "next"))


def _signed_in_already(request: HttpRequest) -> HttpResponse:
    text = _("You are signed in as %(name)s already. To use another account, sign out first.")
    messages.info(request, text % {"name": request.user.get_username()})
    return redirect(get_next_redirect_url(request) or "/")
