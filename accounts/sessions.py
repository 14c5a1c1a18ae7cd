"""Sessions as sockets see them: by key, with no request."""

from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from .models import User

MOVED_TO = "moved_to"
FORWARDING_LASTS = timedelta(hours=1)


def user_of(key: str) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


def stay_signed_in(request: HttpRequest, user: User) -> None:
    """After a new password. The session gets a new key, which this browser's open sockets must find.

    The old key signs nobody in: it only says where the session went.
    """
    old_key = request.session.session_key
    auth.update_session_auth_hash(request, user)
    request.session.save()
    forwarding = SessionStore().encode({MOVED_TO: request.session.session_key})
    Session.objects.create(
        session_key=old_key or "", session_data=forwarding, expire_date=timezone.now() + FORWARDING_LASTS
    )


def latest_key(key: str) -> str:
    while moved_to := SessionStore(key).get(MOVED_TO):
        key = moved_to
    return key


def forget_all_of(user_id: int) -> None:
    """allauth notes in each session the name or email that signed in."""
    sessions = Session.objects.iterator()
    keys = [session.pk for session in sessions if session.get_decoded().get(auth.SESSION_KEY) == str(user_id)]
    Session.objects.filter(pk__in=keys).delete()
