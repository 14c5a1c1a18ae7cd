"""Feedback in the admin: sorting it, and answering it by mail."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import linebreaksbr, truncatechars
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts.admin_forms import SavesEditsOnly
from accounts.identity import account_of
from game.codes import code_or_nothing
from realtime import lanes

from . import replies
from .forms import ReplyForm
from .models import Feedback

AS_SENT = ("kind", "message", "sent_at", "sender", "email", "language", "browser", "screen", "table_code")


@admin.register(Feedback)
class FeedbackAdmin(SavesEditsOnly):
    list_display = ("beginning", "kind", "status", "sender", "email", "sent_at")
    list_filter = ("status", "kind", ("email", admin.EmptyFieldListFilter), "sent_at")
    list_select_related = ("user",)
    search_fields = ("text", "notes", "email", "table_code", "browser", "user__username")
    ordering = ("-sent_at",)
    actions = ("mark_spam", "mark_done")
    readonly_fields = (*AS_SENT, "replies")
    fieldsets = [(None, {"fields": AS_SENT}), ("For staff", {"fields": ("replies", "status", "notes")})]
    change_form_template = "admin/feedback/feedback.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Feedback], search_term: str
    ) -> tuple[QuerySet[Feedback], bool]:
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        code = code_or_nothing(search_term)
        return found | queryset.filter(table_code=code) if code else found, may_repeat

    def response_change(self, request: HttpRequest, obj: Feedback) -> HttpResponse:
        if "_reply" in request.POST and obj.email:
            return redirect("admin:feedback_reply", obj.pk)
        return super().response_change(request, obj)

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
        reply = lanes.SLOW.runs_posts(self.admin_site.admin_view(self.reply))
        return [path("<int:pk>/reply/", reply, name="feedback_reply"), *super().get_urls()]

    def reply(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Waits for the mail server, so that staff learn of a failure. That is why it is a page of its
        own: the change form runs in a transaction, which on SQLite would hold up every table."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        feedback = get_object_or_404(Feedback.objects.exclude(email=""), pk=pk)
        # Done is ticked only for new feedback, so that a status that somebody chose is not replaced.
        initial = {"done": feedback.status == Feedback.Status.NEW, "status": feedback.status}
        form = ReplyForm(request.POST if request.method == "POST" else None, initial=initial)
        if form.is_valid() and self._send(request, feedback, form):
            return redirect("admin:feedback_feedback_change", pk)
        context: dict[str, Any] = {"title": f"Reply to {feedback.email}", "feedback": feedback, "form": form}
        return render(request, "admin/feedback/reply.html", self.admin_site.each_context(request) | context)

    def _send(self, request: HttpRequest, feedback: Feedback, form: ReplyForm) -> bool:
        try:
            is_new = replies.send(feedback, account_of(request), form.cleaned_data["text"])
        except replies.NotSent as reason:
            form.add_error(None, f"{reason} Your text is still here, and nothing was sent.")
            return False
        if form.cleaned_data["done"]:
            shown = form.cleaned_data["status"] or feedback.status
            Feedback.objects.filter(pk=feedback.pk, status=shown).update(status=Feedback.Status.DONE)
        if is_new:
            self.log_change(request, feedback, "Replied by mail.")
        self.message_user(request, f"Your reply was sent to {feedback.email}.")
        return True
