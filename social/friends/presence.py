"""Who is online, and at which table."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from game.models import Place, Player, SavedTable
from game.store import occupied
from game.store.format import FORMAT, decode
from realtime.bus import PROCESS_ID
from realtime.models import Process

from .models import OnlineMark

Mark = tuple[int, str]


class Whereabouts(NamedTuple):
    """Where an online player is. `code` is empty if they are at no table."""

    code: str = ""
    seated: bool = False
    in_game: bool = False
    locked: bool = False


def whereabouts(user_ids: Collection[int], prefer: str = "") -> dict[int, Whereabouts]:
    """Locates those who are online.

    Someone at several tables is shown at `prefer`, or else where they sit.
    """
    processes = occupied.live_processes()
    marks = list(OnlineMark.objects.filter(user__in=user_ids, process__in=processes))
    found = {mark.user_id: Whereabouts() for mark in marks}
    accounts = dict(Player.objects.filter(user__in=user_ids).values_list("pk", "user"))
    seats = Place.objects.filter(player__user__in=user_ids, is_seat=True)
    # A watcher's table is known only from their page's mark, which is checked against the table below.
    codes = {*seats.values_list("table", flat=True), *(mark.code for mark in marks)}
    rows = SavedTable.objects.filter(occupied.may_be_occupied(processes), Q(pk__in=codes), format=FORMAT)
    visits = [
        (table, person)
        for table in (decode(*row) for row in rows.values_list("format", "state"))
        for person in occupied.people_here(table, processes)
    ]
    visits.sort(key=lambda visit: (visit[0].code == prefer, visit[1].seat is not None, visit[1].seated_at))
    for table, person in visits:
        # Having a TV at a table does not count as being there.
        if (user_id := accounts.get(person.player)) and not person.is_tv:
            found[user_id] = Whereabouts(
                table.code, person.seat is not None, table.in_game, table.door.locked
            )
    return found


@transaction.atomic
def store_marks(marks: set[Mark]) -> None:
    """Replaces this process's OnlineMark rows with these."""
    own = OnlineMark.objects.filter(process=PROCESS_ID)
    stored = {pk: (user_id, code) for pk, user_id, code in own.values_list("pk", "user", "code")}
    own.filter(pk__in=[pk for pk, mark in stored.items() if mark not in marks]).delete()
    OnlineMark.objects.bulk_create(
        OnlineMark(user_id=user_id, code=code, process=PROCESS_ID)
        for user_id, code in marks - set(stored.values())
    )


def prune() -> None:
    OnlineMark.objects.exclude(process__in=Process.objects.values("id")).exclude(process=PROCESS_ID).delete()
