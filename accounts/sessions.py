"""Reads and changes sessions by their key, for sockets, which have no request."""

import hashlib
from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from .identity import BROWSER_COOKIE
from .models import User

MOVED_BY = "moved_by"
# This is long enough for the response with the new cookie to reach the browser.
MOVE_LASTS = timedelta(seconds=20)


def user_of(key: str) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


def stay_signed_in(request: HttpRequest, user: User) -> None:
    """Keeps this browser signed in after a password change, under a new session key.

    Every socket on the old key must close, since the key may have been stolen. For a short time the old key
    records which browser changed the password, so that its sockets are told to reconnect and not signed out.
    """
    old_key = request.session.session_key
    auth.update_session_auth_hash(request, user)
    request.session.save()
    note = SessionStore().encode({MOVED_BY: _mark(request.COOKIES[BROWSER_COOKIE])})
    Session.objects.create(
        session_key=old_key or "", session_data=note, expire_date=timezone.now() + MOVE_LASTS
    )


def is_moving(key: str, browser: str) -> bool:
    """Whether this browser is being sent a new key in place of this one."""
    return bool(SessionStore(key).get(MOVED_BY) == _mark(browser))


def _mark(browser: str) -> str:
    return hashlib.sha256(browser.encode()).hexdigest()


def forget_all_of(user_id: int) -> None:
    """Deletes an account's sessions, because allauth stores in each the name or email that signed in."""
    sessions = Session.objects.iterator()
    keys = [session.pk for session in sessions if session.get_decoded().get(auth.SESSION_KEY) == str(user_id)]
    Session.objects.filter(pk__in=keys).delete()
