"""The fields that several forms share."""

from typing import TYPE_CHECKING, Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.functional import keep_lazy_text
from django.utils.translation import gettext_lazy as _

from .models import User
from .names import LONGEST, SHORTEST

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Phones would otherwise capitalise and "correct" what is typed.
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
EMAIL, PASSWORD = _("Email"), _("Password")


@keep_lazy_text
def _filled(text: "StrOrPromise", **args: int) -> str:
    """Formats lazily, because some fields are made at import, before the reader's language is known."""
    return str(text) % args


def name_field() -> forms.CharField:
    return forms.CharField(
        label=_("Player name"),
        help_text=_filled(
            _("%(least)s to %(most)s letters or digits. Other players see it."), least=SHORTEST, most=LONGEST
        ),
        error_messages={"required": _("Choose a player name.")},
        widget=forms.TextInput({**AS_TYPED, "autocapitalize": "words", "autocomplete": "username"}),
    )


def name_or_email_field() -> forms.CharField:
    return forms.CharField(
        label=_("Player name or email"),
        max_length=254,
        error_messages={"required": _("Type your player name or your email.")},
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "username"}),
    )


def email_field(label: "StrOrPromise" = EMAIL) -> forms.EmailField:
    return forms.EmailField(
        label=label,
        max_length=254,
        help_text=_("Only for resetting your password. No other player sees it."),
        error_messages={
            "required": _("Type your email, so that you can reset a forgotten password."),
            "invalid": _("That does not look like an email. One looks like ann@example.com."),
        },
        widget=forms.EmailInput({**AS_TYPED, "autocomplete": "email"}),
    )


def password_field(label: "StrOrPromise" = PASSWORD) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        error_messages={"required": _("Type your password.")},
        widget=forms.PasswordInput({**AS_TYPED, "autocomplete": "current-password"}),
    )


def new_password_field(label: "StrOrPromise") -> forms.CharField:
    shortest = settings.SWIPE_SHORTEST_PASSWORD
    return forms.CharField(
        label=label,
        strip=False,
        min_length=shortest,
        help_text=_filled(_("At least %(least)s characters."), least=shortest),
        error_messages={
            "required": _("Choose a password."),
            "min_length": _("That password is too short. It needs at least %(limit_value)s characters."),
        },
        widget=forms.PasswordInput({**AS_TYPED, "autocomplete": "new-password"}),
    )


def unused_email(email: str, owner: User | None = None) -> str:
    email = email.lower()
    if any(user != owner for user in User.objects.known_as(email)):
        mailbox, _at, domain = email.rpartition("@")
        raise ValidationError(
            _(
                "That email already has an account. To share a mailbox, with a child for instance, try "
                "%(email)s: most mail services deliver it to you."
            ),
            params={"email": f"{mailbox}+2@{domain}"},
        )
    return email


class NewPasswordMixin(forms.Form):
    """Our pages ask for a password only once. If a client posts `password2` too, it must match."""

    def clean_password1(self) -> Any:
        password = self.cleaned_data["password1"]
        if self.data.get("password2", password) != password:
            raise ValidationError(_("The two passwords are not the same."))
        return get_adapter().clean_password(password)
