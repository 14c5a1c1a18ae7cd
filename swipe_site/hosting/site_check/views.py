"""Site check's pages. They are for superusers; a moderator gets the admin's plain index."""

import time
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from io import BytesIO

import msgspec
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import mail_server
from accounts.identity import account_of
from game.ice import ice_message
from realtime import lanes
from swipe_site.hosting.backups import latest, saving

from . import findings
from .mail_form import MailForm

View = Callable[[HttpRequest], HttpResponse]


def _is_superuser(request: HttpRequest) -> bool:
    return bool((user := account_of(request)) and user.is_superuser)


def _for_superusers(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not _is_superuser(request):
            raise PermissionDenied
        return view(request)

    return admin.site.admin_view(checked)


@admin.site.admin_view
def index(request: HttpRequest) -> HttpResponse:
    page = admin.site.index(request)
    if not _is_superuser(request):
        return page
    context = {
        "title": "Site check",
        "verdicts": findings.VERDICTS,
        "address": findings.address(request),
        "disk": findings.disk(),
        "ice": msgspec.to_builtins(ice_message("site-check", time.time()).servers),
    }
    return render(request, "admin/site_check.html", (page.context_data or {}) | context)


@lanes.SLOW.runs
@_for_superusers
@require_POST
def try_mail(request: HttpRequest) -> HttpResponse:
    return JsonResponse(asdict(findings.mail()))


@lanes.SLOW.runs
@_for_superusers
@require_POST
def try_backup(request: HttpRequest) -> HttpResponse:
    return JsonResponse(asdict(findings.backup()))


@lanes.SLOW.runs_posts
@_for_superusers
def mail(request: HttpRequest) -> HttpResponse:
    form = MailForm(request.POST if request.method == "POST" else None, to=getattr(request.user, "email", ""))
    if form.is_valid() and form.try_and_keep():
        to = form.cleaned_data["to"]
        messages.success(request, f"A test mail went to {to}. If it is not there, look in the junk folder.")
        return redirect("admin:index")
    context = admin.site.each_context(request) | {"title": "Mail", "form": form}
    return render(request, "admin/site_check/mail.html", context)


@_for_superusers
@require_POST
def forget_mail(request: HttpRequest) -> HttpResponse:
    mail_server.forget()
    messages.success(request, "The mail server is forgotten.")
    return redirect("admin:index")


@lanes.SLOW.runs
@_for_superusers
@require_POST
def download_backup(request: HttpRequest) -> HttpResponse:
    file = BytesIO()
    with saving.snapshot():
        saving.save(file)
    latest.note_made()
    attachment = f'attachment; filename="{saving.dated_name("swipe")}"'
    return HttpResponse(
        file.getvalue(), "application/octet-stream", headers={"Content-Disposition": attachment}
    )


@_for_superusers
@require_POST
def backup_is_kept(request: HttpRequest) -> HttpResponse:
    latest.note_kept_elsewhere()
    return redirect("admin:index")
