"""Moves sign-ins from the shared cookie to Swipe's own."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.db import SessionStore
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from realtime.cookies import SHARED_SESSION_COOKIE, session_key


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(session_key(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name, session = settings.SESSION_COOKIE_NAME, request.session
        is_named = name in request.COOKIES or name in response.cookies
        # A response that never looked at the session may be one that proxies keep for everybody.
        if not is_named and session.accessed and response.status_code < 500 and auth.SESSION_KEY in session:
            response.set_cookie(
                name,
                session.session_key or "",
                max_age=session.get_expiry_age(),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


@receiver(auth.user_logged_out)
def _end_the_other_sign_in(request: HttpRequest, **_: Any) -> None:
    """The two cookies can name different sessions, and the shared one would then take over."""
    if key := request.COOKIES.get(SHARED_SESSION_COOKIE):
        SessionStore(key).delete()
