"""Time zones, named in the reader's language."""

from collections import defaultdict
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_gmt, get_timezone_location

from wording import Words

from .time_zone import known_zones

_NO_COUNTRY = ("001", "ZZ")
"""CLDR's codes for the world, and for an unknown region."""


@cache
def by_place(language: str) -> list[tuple[str, list[str]]]:
    """Each place once, in alphabetical order, with every name that a browser may have for its zone."""
    words, places = Words(language), defaultdict(list)
    locale = Locale.parse(words.locale)
    for zone in sorted(known_zones()):
        places[_place(zone, locale)].append(zone)
    return sorted(places.items(), key=lambda place: words.sort_key(place[0]))


def _place(zone: str, locale: Locale) -> str:
    known = get_global("zone_aliases").get(zone, zone)
    country = get_global("zone_territories").get(known)
    if country not in _NO_COUNTRY and country in locale.territories:
        city = get_timezone_location(ZoneInfo(known), locale, return_city=True)
        return f"{city}, {locale.territories[country]}"
    if known.startswith("Etc/"):
        return get_timezone_gmt(datetime.now(ZoneInfo(zone)), locale=locale)
    return zone.replace("_", " ")
