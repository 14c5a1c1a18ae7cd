"""Score sheets that are saved to a kept table before their game is over."""

import msgspec
from django.db.models import QuerySet

from game.score_keeper.sheet import Sheet
from game.table.errors import RateLimited
from game.table.names import LONGEST_NAME, unique_name

from . import record
from .models import KeptTable, Member, SheetSeat, UnfinishedSheet

MOST_UNFINISHED = 10
MOST_BYTES = 32_000
_ROOM_FOR_A_NUMBER = len(" 2")


def at(table: KeptTable) -> QuerySet[UnfinishedSheet]:
    return table.unfinished_sheets.prefetch_related("seats__member").order_by("-saved_at")


def save(table: KeptTable, key: str, sheet: Sheet, names: list[str], players: list[Member | None]) -> None:
    """Replaces any with this key. Call it with the table's row locked. Raises a Refusal."""
    typed = msgspec.json.encode(msgspec.structs.replace(sheet, names=[]))
    if len(typed) > MOST_BYTES:
        raise RateLimited("sheet_too_long")
    if table.unfinished_sheets.exclude(key=key).count() >= MOST_UNFINISHED:
        raise RateLimited("too_many_unfinished", most=MOST_UNFINISHED)
    record.count_a_saving(table)
    saved, _ = table.unfinished_sheets.update_or_create(key=key, defaults={"typed": typed.decode()})
    saved.seats.all().delete()
    SheetSeat.objects.bulk_create(
        SheetSeat(sheet=saved, seat=seat, member=member, visitor="" if member else names[seat])
        for seat, member in enumerate(players)
    )


def sheet_of(saved: UnfinishedSheet) -> Sheet:
    """With today's names, made to fit a sheet and told apart, as two erased players must be."""
    sheet = msgspec.json.decode(saved.typed, type=Sheet)
    for seat in saved.seats.all():
        name = unique_name(str(seat), sheet.names)
        if len(name) > LONGEST_NAME:
            name = unique_name(name[: LONGEST_NAME - _ROOM_FOR_A_NUMBER].strip(), sheet.names)
        sheet.names.append(name)
    return sheet
