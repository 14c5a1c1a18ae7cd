"""A table's recent chat."""

from django.db import transaction
from django.db.models import F
from msgspec import Struct

from game.models import ChatLine, SavedTable
from game.table.state import Person

LINES_KEPT = 50


class Line(Struct, frozen=True, tag="chat", tag_field="type"):
    id: int
    name: str
    peer: str
    text: str
    earlier: bool = False


@transaction.atomic
def add(code: str, person: Person, text: str) -> None:
    # Holding the table's row numbers the lines in the order that they commit.
    table = SavedTable.objects.filter(code=code)
    table.update(chat_count=F("chat_count") + 1)
    number = table.values_list("chat_count", flat=True).get()
    ChatLine.objects.create(
        table_id=code, number=number, user_id=person.user_id, name=person.name, peer=person.peer, text=text
    )
    ChatLine.objects.filter(table_id=code, number__lte=number - LINES_KEPT).delete()


def lines_after(code: str, number: int) -> list[Line]:
    rows = ChatLine.objects.filter(table_id=code, number__gt=number).order_by("number")
    return [Line(*row) for row in rows.values_list("number", "name", "peer", "text")]
