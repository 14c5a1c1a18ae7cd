"""The large site, and the pages to ask it for."""

import logging
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from game.models import GameResult, RoundResult, Summary
from game.store import summaries
from social.friends.contacts import MOST_ADDED
from social.friends.models import Contact
from stats.leaderboard import Leaderboard


class Case(NamedTuple):
    title: str
    path: str
    cookie: str = ""


def fill() -> float:
    """Returns the seconds that adding up the summaries took."""
    User.objects.create_user("Model", password="as long a hash as any")
    _sql((Path(__file__).parent / "rows.sql").read_text())
    _sql("ANALYZE")
    began = time.perf_counter()
    summaries.rebuild()
    seconds = time.perf_counter() - began
    _sql("VACUUM ANALYZE")
    # A table that has just been vacuumed would flatter the indexes. This is one between vacuums.
    _sql("UPDATE game_summary SET points = points WHERE user_id % 20 = 0")
    return seconds


def cases() -> Iterator[Case]:
    ranked = Summary.objects.filter(user__is_active=True).select_related("user")
    last = ranked.filter(full_tables__gt=0).order_by("standing", "-user")[0]
    busiest = ranked.order_by("-games")[0]
    deep = Leaderboard().place_of(ranked.order_by("standing", "-user")[100])
    middle = Leaderboard().place_of(ranked.order_by("standing", "-user")[75_000])
    full = ranked.filter(full_tables__gt=0).order_by("full_table_standing", "-user")
    deep_full = Leaderboard(full_tables=True).place_of(full[100])
    _befriend(last.user)
    reader = Client()
    reader.force_login(last.user)
    cookie = f"swipe_session={reader.cookies['swipe_session'].value}"

    yield Case("Leaderboard, as a guest", "/leaderboard/")
    yield Case("Leaderboard, with your own row last of all", "/leaderboard/", cookie)
    yield Case("The same, 25,000 rows down", f"/leaderboard/?from={middle}", cookie)
    yield Case("The same, 100 rows from the end", f"/leaderboard/?from={deep}", cookie)
    yield Case("Full tables", "/leaderboard/?games=full", cookie)
    yield Case("Full tables, 100 rows from the end", f"/leaderboard/?games=full&from={deep_full}", cookie)
    yield Case(f"Friends, with {MOST_ADDED} of them", "/leaderboard/?players=friends", cookie)
    yield Case("Friends at full tables", "/leaderboard/?players=friends&games=full", cookie)
    yield Case(f"A player with {busiest.games:,} games", f"/players/{busiest.user}/", cookie)
    yield Case("The player ranked last", f"/players/{last.user}/", cookie)
    yield Case("JSON leaderboard", "/api/leaderboard/")
    yield Case("JSON leaderboard, 100 rows from the end", f"/api/leaderboard/?from={deep}")
    yield Case("JSON player", f"/api/players/{busiest.user}/")


def queries(case: Case) -> int:
    logging.disable(logging.INFO)  # This request's log line would land in the table.
    with CaptureQueriesContext(connection) as captured:
        Client().get(case.path, HTTP_COOKIE=case.cookie)
    return len(captured)


def describe() -> str:
    counts = {"players": Summary, "round results": RoundResult, "game results": GameResult}
    rows = ", ".join(f"{model._default_manager.count():,} {name}" for name, model in counts.items())
    return f"{rows} on PostgreSQL {connection.get_database_version()[0]}"


def _befriend(user: User) -> None:
    others = range(7, 100_000, 100_000 // MOST_ADDED)
    pairs = [pair for other in others for pair in ((user.pk, other), (other, user.pk))]
    Contact.objects.filter(owner=user).delete()
    Contact.objects.bulk_create([Contact(owner_id=a, other_id=b) for a, b in pairs], ignore_conflicts=True)


def _sql(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
