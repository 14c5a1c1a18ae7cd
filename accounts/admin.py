"""Accounts in the admin. Moderators may rename, ban and help players, but may not touch staff."""

from importlib import import_module
from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.idp.oidc.models import Client, Token
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from .admin_forms import SavesEditsOnly
from .models import User
from .names import TAKEN, name_key, refuse_a_robots_name, tidy_name
from .reset import reset_path

RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")


class LimitedLoginForm(AdminAuthenticationForm):
    """Counts wrong passwords together with the players' sign-in page."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        labels = {"is_active": "Not banned"}
        help_texts = {
            "is_active": "Untick this to ban the account: it is signed out, loses its seats and leaves the "
            "leaderboard. Tick it to lift the ban."
        }

    def clean_username(self) -> str:
        name = tidy_name(self.cleaned_data["username"])
        if name_key(name) != self.instance.name_key:
            refuse_a_robots_name(name)
        if User.objects.named(name).exclude(pk=self.instance.pk).exists():
            raise ValidationError(TAKEN)
        return name


@admin.register(User)
class AccountAdmin(SavesEditsOnly):
    form = AccountForm
    list_display = ("username", "email", "standing", "is_staff", "date_joined", "last_login")
    list_filter = ("is_active", "is_staff")
    search_fields = ("username", "name_key", "email")
    ordering = ("name_key",)
    filter_horizontal = ("groups", "user_permissions")
    actions = ("ban", "unban", "make_reset_link")

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        rights = RIGHTS if _is_superuser(request) else ()
        return ("username", "email", "is_active", *rights, "date_joined", "last_login")

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        # These are read-only on your own account, so that you cannot lock yourself out by mistake.
        own = ("is_active", "is_staff", "is_superuser") if obj == request.user else ()
        return ("email", "date_joined", "last_login", *own)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the list's own filters. `?password__startswith=` could otherwise reveal a hash."""
        return lookup.partition("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_touch(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _may_touch(request, obj)

    @admin.display(ordering="is_active")
    def standing(self, user: User) -> str:
        return "Not banned" if user.is_active else "Banned"

    @admin.action(description="Ban the selected accounts", permissions=["change"])
    def ban(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        self._set_active(request, chosen, active=False)

    @admin.action(description="Lift the ban on the selected accounts", permissions=["change"])
    def unban(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        self._set_active(request, chosen, active=True)

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_link(self, request: HttpRequest, chosen: QuerySet[User]) -> HttpResponse | None:
        links = {}
        for user in self._allowed(request, chosen):
            if not user.is_active:
                warning = f"{user} is banned, so a link would not let them in. Lift the ban first."
                self.message_user(request, warning, messages.WARNING)
                continue
            links[user.username] = request.build_absolute_uri(reset_path(user))
            self.log_change(request, user, "Made a password reset link.")
        context = {**self.admin_site.each_context(request), "title": "Password reset links", "links": links}
        return TemplateResponse(request, "account/admin_reset_links.html", context) if links else None

    def _set_active(self, request: HttpRequest, chosen: QuerySet[User], *, active: bool) -> None:
        done = "Ban lifted" if active else "Banned"
        users = self._allowed(request, chosen)
        for user in users:
            user.is_active = active
            user.save(update_fields=["is_active"])
            self.log_change(request, user, f"{done}.")
        if users:
            self.message_user(request, f"{done}: {', '.join(map(str, users))}.")

    def _allowed(self, request: HttpRequest, chosen: QuerySet[User]) -> list[User]:
        allowed = []
        for user in chosen:
            if user == request.user:
                self.message_user(request, "Your own account was left alone.", messages.WARNING)
            elif not _may_touch(request, user):
                self.message_user(request, f"{user} is staff: that takes a superuser.", messages.WARNING)
            else:
                allowed.append(user)
        return allowed


def _is_superuser(request: HttpRequest) -> bool:
    return cast(User, request.user).is_superuser


def _may_touch(request: HttpRequest, user: User | None) -> bool:
    if user is None or _is_superuser(request):
        return True
    return not (user.is_staff or user.is_superuser or user.groups.exists() or user.user_permissions.exists())


def _list_only_in_use(model: Any, *, is_set_up: bool = False) -> None:
    """Hides a model from the admin's index until it is set up or has rows. Its pages still work."""

    class InUse(SavesEditsOnly, type(admin.site.get_model_admin(model))):  # type: ignore[misc]
        def has_module_permission(self, request: HttpRequest) -> bool:
            return super().has_module_permission(request) and (is_set_up or model.objects.exists())

    admin.site.unregister(model)
    admin.site.register(model, InUse)


admin.site.unregister(Group)


@admin.register(Group)
class RightsAdmin(SavesEditsOnly, GroupAdmin):
    pass


admin.site.login_form = LimitedLoginForm

# Swipe keeps none of its settings or addresses in these, so their pages would only mislead.
for app in ("account", "socialaccount", "idp.oidc"):
    import_module(f"allauth.{app}.admin")
admin.site.unregister([EmailAddress, SocialApp, SocialToken, Token])
_list_only_in_use(SocialAccount, is_set_up=bool(settings.SWIPE_OIDC_URL))
_list_only_in_use(Client)
