from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from .mail_server import has_mail_server


def sister_game(request: HttpRequest) -> dict[str, object]:
    """The game whose accounts can sign in here, if one is set up."""
    sister = {"id": settings.SWIPE_OIDC_ID, "name": settings.SWIPE_OIDC_NAME}
    return {"sister_game": sister if settings.SWIPE_OIDC_URL else None}


def mail(request: HttpRequest) -> dict[str, object]:
    """The value is lazy, so that only the pages that use it make the query."""
    return {"has_mail_server": SimpleLazyObject(has_mail_server)}


def family(request: HttpRequest) -> dict[str, bool]:
    return {"family_only": settings.SWIPE_PRIVATE}


def sign_in_cookie(request: HttpRequest) -> dict[str, bool]:
    """This makes no query, so error pages can use it."""
    return {"may_be_signed_in": bool(request.COOKIES.get(settings.SESSION_COOKIE_NAME))}
