"""Sessions as sockets see them: by key, with no request."""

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
# Time enough for the answer with the new cookie to reach the browser.
MOVE_LASTS = timedelta(seconds=20)


def user_of(key: str) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


def stay_signed_in(request: HttpRequest, user: User) -> None:
    """After a new password. The session gets a new key, and the old one signs nobody in.

    Every socket that was opened on the old key must close, since it may be on a stolen copy. For a
    moment the old key notes which browser changed the password, so that its own are asked to come back.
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
    """allauth notes in each session the name or email that signed in."""
    sessions = Session.objects.iterator()
    keys = [session.pk for session in sessions if session.get_decoded().get(auth.SESSION_KEY) == str(user_id)]
    Session.objects.filter(pk__in=keys).delete()
