"""Creating an account and signing in: allauth's pages, with our words and rules."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from django.db import IntegrityError

from . import fields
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


class NameRaceMixin:
    """Two people may find the same name free at the same moment."""

    def form_valid(self: Any, form: Any) -> Any:
        try:
            return super().form_valid(form)  # type: ignore[misc]
        except IntegrityError:
            form.add_error("username", TAKEN)
            return self.form_invalid(form)


class SignupView(NameRaceMixin, allauth_views.SignupView):  # type: ignore[misc]
    pass
