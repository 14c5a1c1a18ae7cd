"""Invitations in the admin, on a family-only site."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts import invitations
from accounts.models import Invitation
from game.links import shareable_url


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("note", "standing", "made_at")
    ordering = ("-made_at",)
    fields = ("note",)
    change_form_template = "admin/accounts/invitation.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return Invitation.objects.filter(makes_admin=False).order_by(*self.ordering)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return settings.SWIPE_PRIVATE and super().has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Invitation | None = None) -> bool:
        return False

    def response_add(self, request: HttpRequest, obj: Invitation, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:accounts_invitation_change", obj.pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if invitation := context["original"]:
            link = shareable_url(request, invitations.path_of(invitation))
            is_good = invitations.usable(invitation.key).exists()
            context |= {
                "title": "Invitation",
                "link": is_good and link,
                "standing": self.standing(invitation),
            }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display
    def standing(self, invitation: Invitation) -> str:
        ends = invitation.made_at + invitations.LIFE
        if invitation.used_at:
            return f"Used on {invitation.used_at:%Y-%m-%d}"
        return f"Works once, until {ends:%Y-%m-%d}" if ends > timezone.now() else "Too old to use"
