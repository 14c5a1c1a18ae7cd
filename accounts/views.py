"""Account: email, password, the data download and deletion."""

from typing import cast

from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from realtime import lanes
from realtime.attachments import attachment
from realtime.limits import Allowance

from . import export, sessions
from .forms import DeleteForm, EmailForm, PasswordForm
from .identity import AVATAR_COOKIE, NAME_COOKIE, account_of
from .models import User
from .sisters.client import link_of
from .stale_pages import for_accounts, signed_out

DOWNLOADS = Allowance("download", 10, 300)


@never_cache
@for_accounts
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account.html", {"is_linked": link_of(cast(User, request.user)).exists()})


@lanes.COSTLY.runs_posts
@never_cache
@for_accounts
def change_email(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request)
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    form.user.email = form.cleaned_data["email"]
    with transaction.atomic():
        form.user.save(update_fields=["email"])
        # allauth keeps its own copy of the old address.
        EmailAddress.objects.filter(user=form.user).delete()
    messages.success(request, _("Your email is now %(email)s.") % {"email": form.user.email})
    return redirect("account")


@lanes.COSTLY.runs_posts
@never_cache
@for_accounts
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request)
    if not form.is_valid():
        return render(request, "account/password_change.html", {"form": form})
    form.user.set_password(form.cleaned_data["password1"])
    with transaction.atomic():
        form.user.save(update_fields=["password"])
        sessions.stay_signed_in(request, form.user)
    messages.success(request, _("Your new password is saved. Every other browser is signed out."))
    return redirect("account")


@lanes.SLOW.runs
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    """Download my data.

    Links to it have no `download` attribute, which would save an error page as the file.
    """
    user = account_of(request)
    if user is None:
        return signed_out(request)
    if not DOWNLOADS.take(user.pk):
        return render(request, "429.html", status=429)
    return attachment(export.as_json(export.everything_about(user)), "my-swipe-data.json", "application/json")


@lanes.COSTLY.runs_posts
@never_cache
@for_accounts
def delete(request: HttpRequest) -> HttpResponse:
    form = DeleteForm(request)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    user_id = form.user.pk
    form.user.tables_that_must_survive = request.POST.getlist("surviving")
    try:
        with transaction.atomic():
            form.user.delete()
            # The admin's history names the accounts that staff have changed.
            accounts = ContentType.objects.get_for_model(User)
            LogEntry.objects.filter(content_type=accounts, object_id=str(user_id)).delete()
    except ValidationError as error:
        form.add_error(None, error)
        return render(request, "account/delete.html", {"form": form})
    auth.logout(request)
    sessions.forget_all_of(user_id)
    messages.success(request, _("Your account is deleted. You are welcome to play as a guest."))
    # The whole page is reloaded, since the one beneath the dialog shows the deleted account.
    response = HttpResponseClientRedirect("/") if getattr(request, "htmx", False) else redirect("/")
    for cookie in (NAME_COOKIE, AVATAR_COOKIE):
        response.delete_cookie(cookie)
    return response
