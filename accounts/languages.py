"""Choosing a language. A cookie holds the device's choice, and an account carries its own to new devices."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from .identity import account_of, remember
from .models import User

TV_COOKIE = "swipe_tv_language"


def offered(language: str | None) -> str:
    """Returns the language if the site offers it, or else an empty string."""
    return language if language and language in dict(settings.LANGUAGES) else ""


# A request from another site carries no session cookie, so it cannot change an account.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language, is_tv = offered(request.POST.get("language")), "tv" in request.POST
    if not language:
        return HttpResponseBadRequest("There is no such language.", content_type="text/plain")
    if not is_tv and (user := account_of(request)):
        User.objects.filter(pk=user.pk).update(language=language)
    response = HttpResponse(status=204)
    remember(response, TV_COOKIE if is_tv else settings.LANGUAGE_COOKIE_NAME, language)
    return response


def language_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """At a sign-in, whichever of the device and the account has a choice gives it to the other."""

    def middleware(request: HttpRequest) -> HttpResponse:
        session = request.session.session_key
        response = get_response(request)
        if request.session.session_key != session and (user := account_of(request)):
            devices = offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
            if offered(user.language) and not devices:
                remember(response, settings.LANGUAGE_COOKIE_NAME, user.language)
            elif devices and not user.language:
                User.objects.filter(pk=user.pk).update(language=devices)
        if request.session.session_key != session or (request.method == "GET" and request.session.accessed):
            _note_first_language(request)
        return response

    return middleware


def _note_first_language(request: HttpRequest) -> None:
    if (user := account_of(request)) and not user.first_language:
        User.objects.filter(pk=user.pk).update(first_language=offered(request.LANGUAGE_CODE))


def language_for_mail(user: User) -> str:
    """The account's own language, since someone else may have asked for the mail."""
    return offered(user.language) or offered(user.first_language) or translation.get_language()
