"""Makes an account's sockets check their sign-in again whenever the account changes."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from .models import User
from .sockets import account_changed

KNOWN_TO_SOCKETS = {"username", "password", "is_active", "avatar"}


@receiver(post_save, sender=User)
def _saved(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and (update_fields is None or update_fields & KNOWN_TO_SOCKETS):
        account_changed(instance.pk)


@receiver(post_delete, sender=User)
def _deleted(instance: User, **_: Any) -> None:
    account_changed(instance.pk)


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user and user.pk:
        # Django ends the session only after this signal, too late for the sockets' check.
        request.session.flush()
        account_changed(user.pk)
