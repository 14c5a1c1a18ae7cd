"""The reader's region, which decides how numbers and times are written: 1.5 in Mexico, and 1,5 in Spain."""

from contextlib import suppress
from decimal import ROUND_HALF_UP, localcontext
from functools import lru_cache

from asgiref.local import Local
from babel import Locale, UnknownLocaleError
from babel.numbers import format_decimal
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware

from wording import pseudo

from .translation import current_words

_request = Local()
_LONGEST_HEADER = 200


class RegionMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        _request.accepts = request.headers.get("Accept-Language", "")[:_LONGEST_HEADER]


def reader_locale() -> Locale:
    """The page's language, in the browser's region if it gives one. `locale` in words.js does the same."""
    return _locale(current_words().language, getattr(_request, "accepts", ""))


@lru_cache(256)
def _locale(language: str, accepts: str) -> Locale:
    for entry in accepts.lower().split(","):
        tag = entry.partition(";")[0].strip()
        if tag.startswith(f"{language}-"):
            with suppress(ValueError, UnknownLocaleError):
                return Locale.parse(tag, sep="-")
    return Locale.parse(pseudo.LOCALE if language == pseudo.LANGUAGE else language, sep="-")


def number(value: float, decimals: int = 0) -> str:
    """With the reader's separators, and exactly this many decimals. A half goes up."""
    pattern = f"#,##0.{'0' * decimals}" if decimals else None
    with localcontext(rounding=ROUND_HALF_UP):
        return format_decimal(value, pattern, locale=reader_locale())
