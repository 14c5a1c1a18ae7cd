"""Feedback in the admin: sorting it, and answering it by mail."""

import logging
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import linebreaksbr, truncatechars
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.identity import account_of

from .forms import ReplyForm
from .models import Feedback

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Feedback]
else:
    ModelAdmin = admin.ModelAdmin

logger = logging.getLogger(__name__)
AS_SENT = ("kind", "message", "sent_at", "sender", "email", "browser", "screen", "table_code")


@admin.register(Feedback)
class FeedbackAdmin(ModelAdmin):
    list_display = ("beginning", "kind", "status", "sender", "email", "sent_at")
    list_filter = ("status", "kind", ("email", admin.EmptyFieldListFilter), "sent_at")
    list_select_related = ("user",)
    search_fields = ("text", "notes", "email", "table_code", "browser", "user__username")
    ordering = ("-sent_at",)
    actions = ("mark_spam", "mark_done")
    readonly_fields = (*AS_SENT, "replies")
    fieldsets = [(None, {"fields": AS_SENT}), ("For staff", {"fields": ("replies", "status", "notes")})]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="text")
    def beginning(self, feedback: Feedback) -> str:
        return truncatechars(feedback.text, 90)

    @admin.display(description="Text")
    def message(self, feedback: Feedback) -> str:
        return linebreaksbr(feedback.text, autoescape=True)

    @admin.display(description="From")
    def sender(self, feedback: Feedback) -> str:
        if feedback.user is None:
            return "A guest"
        link = reverse("admin:accounts_user_change", args=[feedback.user_id])
        return format_html('<a href="{}">{}</a>', link, feedback.user.username)

    @admin.display(description="Replies")
    def replies(self, feedback: Feedback) -> str:
        context = {"feedback": feedback, "replies": feedback.replies.select_related("author")}
        return render_to_string("admin/feedback/replies.html", context)

    @admin.action(description="Mark as spam", permissions=["change"])
    def mark_spam(self, request: HttpRequest, chosen: QuerySet[Feedback]) -> None:
        self.message_user(request, f"Marked as spam: {chosen.update(status=Feedback.Status.SPAM)}.")

    @admin.action(description="Mark as done", permissions=["change"])
    def mark_done(self, request: HttpRequest, chosen: QuerySet[Feedback]) -> None:
        self.message_user(request, f"Marked as done: {chosen.update(status=Feedback.Status.DONE)}.")

    def get_urls(self) -> list[URLPattern]:
        reply = path("<int:pk>/reply/", self.admin_site.admin_view(self.reply), name="feedback_reply")
        return [reply, *super().get_urls()]

    def reply(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Waits for the mail server, so that staff learn of a failure. That is why it is a page of its
        own: the change form runs in a transaction, which on SQLite would hold up every table."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        feedback = get_object_or_404(Feedback.objects.exclude(email=""), pk=pk)
        form = ReplyForm(request.POST if request.method == "POST" else None)
        if form.is_valid() and _mail(feedback, form):
            feedback.replies.create(author=account_of(request), text=form.cleaned_data["text"])
            if form.cleaned_data["done"]:
                Feedback.objects.filter(pk=pk).update(status=Feedback.Status.DONE)
            self.log_change(request, feedback, "Replied by mail.")
            if _has_mail_server():
                self.message_user(request, f"Your reply was sent to {feedback.email}.")
            else:
                self.message_user(request, "Your reply was only printed to the log.", messages.WARNING)
            return redirect("admin:feedback_feedback_change", pk)
        context: dict[str, Any] = {
            "title": f"Reply to {feedback.email}",
            "feedback": feedback,
            "form": form,
            "has_mail_server": _has_mail_server(),
        }
        return render(request, "admin/feedback/reply.html", self.admin_site.each_context(request) | context)


def _has_mail_server() -> bool:
    return "smtp" in settings.EMAIL_BACKEND


def _mail(feedback: Feedback, form: ReplyForm) -> bool:
    quoted = "\n".join(f"> {line}" for line in feedback.text.splitlines())
    body = _("%(reply)s\n\nYou wrote:\n%(quoted)s\n") % {"reply": form.cleaned_data["text"], "quoted": quoted}
    try:
        EmailMessage(_("Your feedback on Swipe"), body, to=[feedback.email]).send()
    except (OSError, ValueError) as error:
        logger.warning("The reply to feedback %d was not sent: %r", feedback.pk, error)
        form.add_error(None, f"The mail server did not take it, so nothing was sent: {error}")
        return False
    return True
