"""Finds the token in a personal link or a move link, whatever has become of the # before it."""

import re
from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.bent_links import account_page, unbent

PAGES = {"me": "personal_link", "move": "move"}
# Proofpoint's scanner writes * for #, and some others drop it.
_WITH_TOKEN = re.compile(
    r"/t/([a-z0-9]{3,16})/+(me|move)(?![a-z])(?:[^#]*?#+|/?\*?(?=[\w-]{20}))([\w-]+)",
    re.ASCII | re.IGNORECASE,
)
_LONGEST_LINK = 2000


def _table_page(link: str) -> str | None:
    found = _WITH_TOKEN.search(unbent(link[:_LONGEST_LINK]))
    return found and f"{reverse(PAGES[found[2].lower()], args=[found[1].upper()])}#{found[3]}"


def page_of(pasted: str) -> str | None:
    """Where a pasted link leads on this site, if it holds a token. A home-screen app has no address bar."""
    return _table_page(pasted) or account_page(pasted[:_LONGEST_LINK])


def puts_token_back(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Redirects a link whose token has reached the server, so that the page finds it after the #."""

    @wraps(view)
    def straightened(request: HttpRequest, **arguments: str) -> HttpResponse:
        page = _table_page(request.get_full_path())
        return redirect(page) if page else view(request, **arguments)

    return straightened
