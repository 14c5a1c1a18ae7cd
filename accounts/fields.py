"""The fields that several forms share."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from .models import User
from .names import LONGEST, SHORTEST

# Phones would otherwise capitalise and "correct" what is typed.
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def name_field() -> forms.CharField:
    return forms.CharField(
        label="Player name",
        help_text=f"{SHORTEST} to {LONGEST} letters or digits. Other players see it.",
        error_messages={"required": "Choose a player name."},
        widget=forms.TextInput({**AS_TYPED, "autocapitalize": "words", "autocomplete": "username"}),
    )


def name_or_email_field() -> forms.CharField:
    return forms.CharField(
        label="Player name or email",
        max_length=254,
        error_messages={"required": "Type your player name or your email."},
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "username"}),
    )


def email_field(label: str = "Email") -> forms.EmailField:
    return forms.EmailField(
        label=label,
        max_length=254,
        help_text="Only for resetting your password. No other player sees it.",
        error_messages={
            "required": "Type your email, so that you can reset a forgotten password.",
            "invalid": "That does not look like an email. One looks like ann@example.com.",
        },
        widget=forms.EmailInput({**AS_TYPED, "autocomplete": "email"}),
    )


def password_field(label: str = "Password") -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        error_messages={"required": "Type your password."},
        widget=forms.PasswordInput({**AS_TYPED, "autocomplete": "current-password"}),
    )


def new_password_field(label: str) -> forms.CharField:
    shortest = settings.SWIPE_SHORTEST_PASSWORD
    return forms.CharField(
        label=label,
        strip=False,
        min_length=shortest,
        help_text=f"At least {shortest} characters.",
        error_messages={
            "required": "Choose a password.",
            "min_length": f"That password is too short. It needs at least {shortest} characters.",
        },
        widget=forms.PasswordInput({**AS_TYPED, "autocomplete": "new-password"}),
    )


def unused_email(email: str, owner: User | None = None) -> str:
    email = email.lower()
    if any(user != owner for user in User.objects.known_as(email)):
        mailbox, _, domain = email.rpartition("@")
        raise ValidationError(
            "That email already has an account. To share a mailbox, with a child for instance, try "
            f"{mailbox}+2@{domain}: most mail services deliver it to you."
        )
    return email


class NewPasswordMixin(forms.Form):
    """Our pages ask once and offer Show, but a second copy, if one is posted, must agree."""

    def clean_password1(self) -> Any:
        password = self.cleaned_data["password1"]
        if self.data.get("password2", password) != password:
            raise ValidationError("The two passwords are not the same.")
        return get_adapter().clean_password(password)
