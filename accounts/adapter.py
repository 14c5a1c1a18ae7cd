"""Where Swipe's accounts differ from allauth's."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.identity import request_address

from .models import User
from .names import TAKEN, name_key, refuse_a_robots_name, tidy_name, validate_name

MISMATCH = _("That name or email and that password do not go together. Check both and try again.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": MISMATCH,
        "username_password_mismatch": MISMATCH,
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _(
            "Too many wrong passwords. Wait five minutes, or use “Forgot your password?” to get in now."
        ),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = tidy_name(username)
        validate_name(name)
        refuse_a_robots_name(name)
        if not shallow and User.objects.named(name).exists():
            raise ValidationError(TAKEN)
        return name

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        # Hashing takes a while, and saving every field would undo a ban made meanwhile.
        user.save(update_fields=["password"])

    def needs_no_invitation(self, request: HttpRequest) -> bool:
        """Whether this request may sign up on a family-only site without an invitation.

        The adapter in `game.players.accounts` overrides this to let a kept table's members do so.
        """
        return False

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def get_client_ip(self, request: HttpRequest) -> str:
        return request_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """The key includes the password's hash, so a new password resets the count of wrong guesses.

        A name and its email are counted separately, or the limit would reveal which email goes with which
        name.
        """
        typed = credentials.get("username") or credentials.get("email", "")
        password = User.objects.known_as(typed).values_list("password", flat=True).first()
        return f"{name_key(typed)}:{password}"
