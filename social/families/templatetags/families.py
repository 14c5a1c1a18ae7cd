"""What other apps' pages show of kept tables."""

import re
from datetime import date, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_date, format_time, get_timezone_name
from django import template
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts.identity import identify
from game.players import who
from game.regions import reader_locale
from game.translation import current_words
from social.families import members, next_game, zone_names
from social.families.models import KeptGame, KeptTable, Member

register = template.Library()


class Listed(NamedTuple):
    table: KeptTable
    next: datetime | None


@register.simple_tag
def is_a_member(request: HttpRequest) -> bool:
    return bool(who.as_members(identify(request)))


@register.simple_tag
def tables_with_unfinished_sheets(request: HttpRequest) -> list[KeptTable]:
    own = KeptTable.objects.filter(code__in=who.as_members(identify(request)))
    return list(own.filter(unfinished_sheets__isnull=False).distinct())


@register.simple_tag
def kept_table(code: str) -> Listed | None:
    """The table's name and next game, which is all that a non-member may see."""
    table = KeptTable.objects.filter(code=code).first() if code else None
    return Listed(table, next_game.next_at(table)) if table else None


@register.simple_tag
def tables_that_would_end(user: Any) -> list[str]:
    return [
        str(each.table) for each in Member.objects.filter(player__user=user) if members.ends_the_table(each)
    ]


@register.simple_tag
def tables_that_would_survive(user: Any) -> list[str]:
    return [
        each.table_id for each in Member.objects.filter(player__user=user) if not members.ends_the_table(each)
    ]


@register.filter
def with_zone(at: datetime) -> str:
    """Formats a time with its zone, for places where no script can convert it to the reader's."""
    locale = reader_locale()
    return gettext("%(day)s, %(time)s %(zone)s") % {
        "day": _weekday_and_date(at, locale),
        "time": format_time(at, "short", locale=locale),
        "zone": get_timezone_name(at, locale=locale),
    }


def _weekday_and_date(day: date, locale: Locale) -> str:
    """CLDR has the pattern only with a short weekday."""
    return format_date(day, re.sub("E+", "EEEE", locale.datetime_skeletons["MMMMEd"].pattern), locale)


@register.simple_tag
def zones_by_place() -> list[tuple[str, list[str]]]:
    return zone_names.by_place(current_words().language)


@register.filter
def short_month(day: date) -> str:
    return format_date(day, "LLL", locale=current_words().locale)


@register.simple_tag
def local_time(at: datetime) -> str:
    return _for_the_script(at, "time", with_zone(at))


@register.simple_tag
def day_played(table: KeptTable, game: KeptGame) -> str:
    """A game has the table's date for every reader. The script does not shift a time with no zone."""
    at = game.played_at.astimezone(ZoneInfo(table.zone)).replace(tzinfo=None, microsecond=0)
    return _for_the_script(at, "date", date_format(at))


def _for_the_script(at: datetime, shown: str, plain: str) -> str:
    return format_html(
        '<local-time datetime="{}" shown="{}" translate="no">{}</local-time>', at.isoformat(), shown, plain
    )
