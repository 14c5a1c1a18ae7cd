"""One language's sentences, for a page's scripts."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control

from wording import scripts


def script(request: HttpRequest, language: str, fingerprint: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    translation = scripts.translation(language)
    response = HttpResponse(translation.text, content_type="text/javascript; charset=utf-8")
    if fingerprint == translation.fingerprint:
        patch_cache_control(response, public=True, immutable=True, max_age=365 * 24 * 3600)
    else:
        # The page is from another build, so this answer must not be cached under its fingerprint.
        add_never_cache_headers(response)
    return response
