"""Keeps each player's Summary equal to their results, and the StandingCounts equal to the summaries."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Count, IntegerField, Sum
from django.db.models.functions import Cast

from accounts.models import User
from game.models import GameResult, RoundResult, StandingCount, Summary
from game.models.summary import COUNTED_EACH_ROUND, ORDERS

REBUILT_AT_ONCE = 200
_FIGURES = [field.name for field in Summary._meta.fields if not (field.primary_key or field.generated)]
_ADD_TO_COUNT = """
    INSERT INTO game_standingcount ("order", standing, players) VALUES (%s, %s, %s)
    ON CONFLICT ("order", standing) DO UPDATE SET players = game_standingcount.players + excluded.players
"""


@contextmanager
def changing(user_ids: Collection[int]) -> Iterator[dict[int, Summary]]:
    """Yields the accounts' summaries and saves them afterwards. Call it in a transaction.

    Write the results inside the block, so that their ids are in the order in which streaks were counted.
    """
    if not user_ids:
        yield {}
        return
    existing = lock(user_ids)
    stored = Summary.objects.in_bulk(existing)
    before = _standings(stored.values())
    summaries = {pk: Summary(user_id=pk) for pk in existing} | stored
    yield summaries
    _save(summaries.values())
    _move_counts(before, _standings(summaries.values()))


@contextmanager
def adding_old_results(user_id: int) -> Iterator[None]:
    """Recounts an account's summary after the block has credited earlier results to it."""
    with changing([user_id]) as by_user:
        yield
        by_user.update(_from_results(list(by_user)))
    Summary.objects.filter(user=user_id, rounds=0, games=0).delete()


def forget(user_id: int) -> None:
    """Call in the transaction that deletes the account."""
    summary = Summary.objects.filter(user__in=lock([user_id]))
    _move_counts(_standings(summary), Counter())
    summary.delete()


def rebuild() -> int:
    """Recounts every summary, and returns how many players have results. It is safe while people play."""
    players, after = 0, 0
    accounts = User.objects.order_by("pk").values_list("pk", flat=True)
    while batch := list(accounts.filter(pk__gt=after)[:REBUILT_AT_ONCE]):
        with transaction.atomic():
            summaries = _from_results(lock(batch))
            Summary.objects.filter(user__in=set(batch) - set(summaries)).delete()
            _save(summaries.values())
        players, after = players + len(summaries), batch[-1]
    recount()
    return players


@transaction.atomic
def recount() -> None:
    if connection.vendor == "postgresql":
        # A game that ends meanwhile waits, and then adds its change to the new counts.
        with connection.cursor() as cursor:
            cursor.execute("LOCK game_standingcount IN EXCLUSIVE MODE")
    StandingCount.objects.all().delete()
    StandingCount.objects.bulk_create(
        StandingCount(order=order, standing=standing, players=players)
        for order in ORDERS
        for standing, players in Summary.objects.values_list(order).annotate(Count("pk"))
        if standing is not None
    )


def lock(user_ids: Collection[int]) -> list[int]:
    """Locks the accounts, since a first summary has no row to lock yet. Always in one order, so that
    two tables with the same players cannot deadlock."""
    accounts = User.objects.filter(pk__in=user_ids).order_by("pk").select_for_update(no_key=True)
    return list(accounts.values_list("pk", flat=True))


def _save(summaries: Iterable[Summary]) -> None:
    Summary.objects.bulk_create(
        summaries, update_conflicts=True, unique_fields=["user"], update_fields=_FIGURES
    )


def _standings(summaries: Iterable[Summary]) -> Counter[tuple[str, int]]:
    pairs = ((order, getattr(summary, order)) for summary in summaries for order in ORDERS)
    return Counter(pair for pair in pairs if pair[1] is not None)


def _move_counts(before: Counter[tuple[str, int]], after: Counter[tuple[str, int]]) -> None:
    # The rows are updated in sorted order, so that two tables cannot deadlock.
    changes = [
        (*key, after[key] - before[key]) for key in sorted(before | after) if after[key] != before[key]
    ]
    if changes:
        with connection.cursor() as cursor:
            cursor.executemany(_ADD_TO_COUNT, changes)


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
