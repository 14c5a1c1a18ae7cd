"""The cookies and account that a request or a socket brings. `game.players` says which player that is."""

import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from realtime.address import client_address

from .avatars import avatar_url
from .avatars.design import clean_design
from .models import User

BROWSER_COOKIE = "swipe_browser"
NAME_COOKIE = "swipe_name"
AVATAR_COOKIE = "swipe_avatar"
COOKIE_SECONDS = 400 * 24 * 3600
_BROWSER_ID = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True, slots=True)
class Identity:
    browser: str
    """A secret that stands for this browser. Empty if it sent no cookie."""
    user_id: int | None
    name: str
    """An account's name, or the one that a guest last used. Empty for a new guest."""
    design: str

    @property
    def avatar(self) -> str:
        return avatar_url(self.name, self.design)


def identify(request: HttpRequest) -> Identity:
    return identity_of(request.COOKIES, request.user)


def account_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def request_address(request: HttpRequest) -> str:
    return client_address(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def identity_of(cookies: Mapping[str, str], user: object) -> Identity:
    browser = cookies.get(BROWSER_COOKIE, "")
    browser = browser if _BROWSER_ID.fullmatch(browser) else ""
    if isinstance(user, User):
        return Identity(browser, user.pk, user.username, user.avatar)
    name = unquote(cookies.get(NAME_COOKIE, ""))
    return Identity(browser, None, name[:100], clean_design(cookies.get(AVATAR_COOKIE)))


def remember(response: HttpResponseBase, cookie: str, value: str) -> None:
    response.set_cookie(
        cookie,
        quote(value),
        max_age=COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def identity_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Gives each browser its secret, and renews it with every page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        known = _BROWSER_ID.fullmatch(request.COOKIES.get(BROWSER_COOKIE, ""))
        if not known:
            request.COOKIES[BROWSER_COOKIE] = secrets.token_hex(16)
        response = get_response(request)
        # A form posted from another site arrives without our cookies, and must not replace them.
        if response.get("Content-Type", "").startswith("text/html") and (known or request.method == "GET"):
            remember(response, BROWSER_COOKIE, request.COOKIES[BROWSER_COOKIE])
        return response

    return middleware
