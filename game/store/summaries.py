"""Keeps each player's Summary equal to their results."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Count, IntegerField, Sum
from django.db.models.functions import Cast

from accounts.models import User
from game.models import GameResult, RoundResult, Summary
from game.models.summary import COUNTED_EACH_ROUND

REBUILT_AT_ONCE = 200
_FIGURES = [field.name for field in Summary._meta.fields if not (field.primary_key or field.generated)]


@contextmanager
def changing(user_ids: Collection[int]) -> Iterator[dict[int, Summary]]:
    """The summaries of those accounts that still exist, saved on the way out. Needs a transaction.

    Write the results inside it, so that their ids run in the order in which streaks were counted.
    """
    existing = _lock(user_ids)
    summaries = {pk: Summary(user_id=pk) for pk in existing} | Summary.objects.in_bulk(existing)
    yield summaries
    _save(summaries.values())


def rebuild() -> int:
    """Safe while people play. Returns how many players have results."""
    players, after = 0, 0
    accounts = User.objects.order_by("pk").values_list("pk", flat=True)
    while batch := list(accounts.filter(pk__gt=after)[:REBUILT_AT_ONCE]):
        with transaction.atomic():
            summaries = _from_results(_lock(batch))
            Summary.objects.filter(user__in=set(batch) - set(summaries)).delete()
            _save(summaries.values())
        players, after = players + len(summaries), batch[-1]
    return players


def _lock(user_ids: Collection[int]) -> list[int]:
    """Locks the accounts, since a first summary has no row to lock yet. Always in one order, so that
    two tables with the same players cannot deadlock."""
    accounts = User.objects.filter(pk__in=user_ids).order_by("pk").select_for_update(no_key=True)
    return list(accounts.values_list("pk", flat=True))


def _save(summaries: Iterable[Summary]) -> None:
    Summary.objects.bulk_create(
        summaries, update_conflicts=True, unique_fields=["user"], update_fields=_FIGURES
    )


def _from_results(user_ids: list[int]) -> dict[int, Summary]:
    names = ("user_id", "rounds", *COUNTED_EACH_ROUND)
    # PostgreSQL cannot add up booleans as they are.
    totals = {f"all_{name}": Sum(Cast(name, IntegerField())) for name in COUNTED_EACH_ROUND}
    rounds = RoundResult.objects.filter(user__in=user_ids).values_list("user")
    sums = rounds.annotate(count=Count("pk"), **totals)
    summaries = {row[0]: Summary(**dict(zip(names, row, strict=True))) for row in sums}
    games = GameResult.objects.filter(user__in=user_ids).order_by("pk")
    for pk, total, won, full_table in games.values_list("user", "total", "won", "game__full_table"):
        if pk not in summaries:
            summaries[pk] = Summary(user_id=pk)
        summaries[pk].add_game(total, won, full_table)
    return summaries
