"""A kept table's time zone, by which its games are dated."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

from game.players.who import BrowserPlayer

from . import next_game, standings
from .models import KeptGame, KeptTable


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def now_at(table: KeptTable) -> datetime:
    return timezone.now().astimezone(ZoneInfo(table.zone))


def wants_zone_of(player: BrowserPlayer | None, table: KeptTable) -> bool:
    organises = player and player.is_signed_in and player.membership and player.membership.is_organiser
    return bool(organises) and not table.is_zone_known


def take_from_browser(table: KeptTable, zone: str) -> None:
    """An organiser's browser gives the table its first zone, and never changes it afterwards."""
    if table.is_zone_known or zone not in known_zones():
        return
    # Same time next week may have been pressed already, and the game must stay at that moment.
    if at := next_game.next_at(table):
        at = at.astimezone(ZoneInfo(zone))
        next_game.set_next(table, at.date(), at.time(), weekly=table.weekly)
    move_to(table, zone)


def move_to(table: KeptTable, zone: str) -> None:
    """Call it with the table's row locked."""
    has_moved = zone != table.zone
    table.zone, table.is_zone_known = zone, True
    table.save(update_fields=["zone", "is_zone_known"])
    if not has_moved:
        return
    redated = []
    for pk, played_at, year, month in table.games.values_list("pk", "played_at", "year", "month"):
        local = played_at.astimezone(ZoneInfo(zone))
        if (local.year, local.month) != (year, month):
            redated.append(KeptGame(pk=pk, year=local.year, month=local.month))
    KeptGame.objects.bulk_update(redated, ["year", "month"], batch_size=200)
    standings.note_change(table.code)
