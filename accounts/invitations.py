"""Checks invitations and uses them up. Opening an invitation's link only notes it in the session."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.db.models import Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from .models import Invitation, User

LIFE = timedelta(days=30)
IN_SESSION = "invitation"


def path_of(invitation: Invitation) -> str:
    # The key goes in the query string, which is never logged.
    return f"{reverse('first_admin' if invitation.makes_admin else 'invitation')}?key={invitation.key}"


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def first_admin_path() -> str | None:
    """The link that makes the first admin. It stays the same across processes and restarts until used."""
    if has_admin():
        return None
    return path_of(Invitation.objects.get_or_create(makes_admin=True, used_at=None)[0])


def usable(key: str) -> QuerySet[Invitation]:
    is_fresh = Q(makes_admin=False, made_at__gt=timezone.now() - LIFE)
    kinds = is_fresh if has_admin() else is_fresh | Q(makes_admin=True)
    return Invitation.objects.filter(kinds, key=key, used_at=None)


def held_by(request: HttpRequest) -> Invitation | None:
    return usable(request.session.get(IN_SESSION, "")).first()


def may_create_account(request: HttpRequest) -> bool:
    return not settings.SWIPE_PRIVATE or held_by(request) is not None


def used_up_page(request: HttpRequest, *, for_admin: bool) -> HttpResponse:
    return render(request, "account/invitation_spent.html", {"for_admin": for_admin}, status=404)


@contextmanager
def using_up(request: HttpRequest) -> Iterator[Callable[[User], None]]:
    """Uses up the invitation around the creation of an account. Pass the new user to the yielded function.

    This is not a transaction, because on SQLite that would block every table while the password is hashed. If
    two people race for one invitation, the conditional update lets only one through.
    """
    invitation = held_by(request)
    if invitation is None and (not settings.SWIPE_PRIVATE or get_adapter().needs_no_invitation(request)):
        yield lambda user: None
        return
    if invitation is None or not usable(invitation.key).update(used_at=timezone.now()):
        raise ImmediateHttpResponse(
            used_up_page(request, for_admin=bool(invitation and invitation.makes_admin))
        )
    try:
        yield _make_admin if invitation.makes_admin else lambda user: None
    except Exception:
        Invitation.objects.filter(pk=invitation.pk).update(used_at=None)
        raise
    del request.session[IN_SESSION]


def _make_admin(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])


@receiver(post_save, sender=User)
def _end_the_first_admin_link(instance: User, **_: Any) -> None:
    """Deletes the link, or a copy in an old log would work again if the last admin were ever removed."""
    if instance.is_superuser and instance.is_active:
        Invitation.objects.filter(makes_admin=True, used_at=None).delete()
