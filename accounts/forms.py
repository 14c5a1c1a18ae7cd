"""The forms of the Account page."""

from typing import Any, cast

from allauth.core import ratelimit
from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from . import fields
from .models import User
from .names import name_key


class ConfirmedForm(forms.Form):
    """Asks for the current password, unless the person came through a sister game and has none."""

    current = "password"

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        self.user = cast(User, request.user)
        if self.user.has_usable_password():
            self.fields[self.current] = fields.password_field(_("Current password"))
            self.order_fields(self.field_order)

    def clean(self) -> dict[str, Any]:
        if typed := self.cleaned_data.get(self.current):
            if not ratelimit.consume(self.request, action="reauthenticate"):
                self.add_error(self.current, _("That is too many tries. Wait five minutes."))
            elif not self.user.check_password(typed):
                self.add_error(self.current, _("That is not your current password."))
        return self.cleaned_data


class EmailForm(ConfirmedForm):
    email = fields.email_field(_("New email"))

    def clean_email(self) -> str:
        # A refusal reveals that an address has an account, so tries are limited.
        if not ratelimit.consume(self.request, action="manage_email"):
            raise ValidationError(_("That is too many tries. Wait a minute."))
        return fields.unused_email(self.cleaned_data["email"], self.user)


class PasswordForm(fields.NewPasswordMixin, ConfirmedForm):
    current = "oldpassword"
    field_order = ["oldpassword"]
    password1 = fields.new_password_field(_("New password"))


class DeleteForm(ConfirmedForm):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        if not self.fields:
            self.fields["username"] = forms.CharField(label=_("Type your player name to confirm"))

    def clean_username(self) -> str:
        if name_key(self.cleaned_data["username"]) != self.user.name_key:
            raise ValidationError(_("Your player name is %(name)s."), params={"name": self.user.username})
        return self.user.username
