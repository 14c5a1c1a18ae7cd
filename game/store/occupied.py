"""Finds the tables where somebody is connected right now."""

from collections.abc import Collection

from django.db.models import Q

from game.table.people import Person
from game.table.state import Table
from realtime.models import Process


def live_processes() -> set[str]:
    return set(Process.objects.alive().values_list("id", flat=True))


def may_be_occupied(processes: Collection[str]) -> Q:
    """A rough filter for SavedTable rows. `people_here` gives the exact answer."""
    return Q(*(Q(processes__contains=process) for process in processes), Q(pk__in=[]), _connector=Q.OR)


def people_here(table: Table, processes: Collection[str]) -> list[Person]:
    return [p for p in table.people if p.link and p.link.process in processes and not p.knocking]
