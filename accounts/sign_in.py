"""Creating an account and signing in: allauth's pages, with our words and rules."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.core import context
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from . import fields, invitations
from .names import TAKEN


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(login=fields.name_or_email_field(), password=fields.password_field())


class SignupForm(fields.NewPasswordMixin, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(
            username=fields.name_field(),
            email=fields.email_field(),
            password1=fields.new_password_field(fields.PASSWORD),
        )

    def validate_unique_email(self, value: str) -> str:
        return fields.unused_email(value)

    def clean(self) -> dict[str, Any]:
        request = context.request
        if not (invitations.may_create_account(request) or get_adapter().needs_no_invitation(request)):
            self.add_error(
                None, _("On this site, an account is for a member of a table. Choose whose it is.")
            )
        return super().clean() or {}

    def save(self, request: HttpRequest) -> Any:
        with invitations.using_up(request) as admit:
            user = super().save(request)
            admit(user)
        return user


class NameRaceMixin:
    """Two people may find the same name free at the same moment."""

    def form_valid(self: Any, form: Any) -> Any:
        try:
            return super().form_valid(form)  # type: ignore[misc]
        except IntegrityError:
            form.add_error("username", TAKEN)
            return self.form_invalid(form)


class SignupView(NameRaceMixin, allauth_views.SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        response: HttpResponse = super().closed()
        response.status_code = 403
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        invitation = invitations.held_by(self.request)
        return context | {
            "admin_link": invitation and invitation.makes_admin and invitations.path_of(invitation)
        }
