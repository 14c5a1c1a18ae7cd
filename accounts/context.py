from django.conf import settings
from django.http import HttpRequest


def sister_game(request: HttpRequest) -> dict[str, object]:
    """The game whose accounts can sign in here, if one is set up."""
    sister = {"id": settings.SWIPE_OIDC_ID, "name": settings.SWIPE_OIDC_NAME}
    return {"sister_game": sister if settings.SWIPE_OIDC_URL else None}
