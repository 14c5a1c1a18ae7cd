"""A table's recent chat. Each line stores the table's version, which decides who may read it."""

from django.db import transaction
from django.db.models import F
from msgspec import Struct

from game.models import ChatLine, SavedTable
from game.table.people import Person
from game.table.state import Table

LINES_KEPT = 50


class Line(Struct, frozen=True):
    number: int
    name: str
    peer: str
    text: str
    version: int
    player: str | None = None


@transaction.atomic
def add(table: Table, person: Person, text: str) -> int | None:
    """Stores a line and returns its number. Returns None if the table has changed, so the caller must
    recheck.
    """
    # The update locks the table's row, so lines are numbered in the order in which they commit.
    row = SavedTable.objects.filter(code=table.code, version=table.version)
    if not row.update(chat_count=F("chat_count") + 1):
        return None
    number = row.values_list("chat_count", flat=True).get()
    ChatLine.objects.create(
        table_id=table.code,
        number=number,
        version=table.version,
        player_id=None if person.profile.is_new else person.player,
        name=person.name,
        peer=person.peer,
        text=text,
    )
    ChatLine.objects.filter(table_id=table.code, number__lte=number - LINES_KEPT).delete()
    return number


def lines_between(code: str, after: int, last: int) -> list[Line]:
    rows = ChatLine.objects.filter(table_id=code, number__gt=after, number__lte=last).order_by("number")
    return [Line(*row) for row in rows.values_list("number", "name", "peer", "text", "version", "player")]


def erase(code: str) -> None:
    ChatLine.objects.filter(table_id=code).delete()
