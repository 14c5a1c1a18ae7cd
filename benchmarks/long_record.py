"""Times Our record over HTTP, for ten years of weekly games and for a hundred."""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from random import Random

import django

from benchmarks.funtistics.__main__ import REQUESTS, WARM_UP, milliseconds, real_settings
from tests.support.server import Server
from tests.support.services import Postgres

TARGET_MS = 100
MEMBERS = 12
SEATS = 8
ROUNDS = 11
BROWSER = "0" * 32


def fill(code: str, games: int) -> float:
    """Returns the milliseconds that counting the standings took, as it does once after each game."""
    from django.utils import timezone

    from accounts.identity import Identity
    from game.models import GameResult, PlayedGame, Player
    from game.players import passes, who
    from social.families import standings
    from social.families.models import KeptGame, KeptTable

    dice, now = Random(games), timezone.now()
    table = KeptTable.objects.create(code=code, name="The family")
    players = [Player.objects.create(guest_name=f"Member {number}") for number in range(MEMBERS)]
    for player in players:
        table.members.create(player=player, name=player.name)
    passes.grant(who.device_of(Identity(BROWSER, None, "", "")), players[0], code)
    ids = [f"{games:016x}{number:016x}" for number in range(games)]
    PlayedGame.objects.bulk_create(PlayedGame(id=id, options={}, table=code) for id in ids)
    times = [now - timedelta(weeks=weeks) for weeks in reversed(range(games))]
    played = KeptGame.objects.bulk_create(
        KeptGame(
            table=table,
            key=id,
            played_id=id,
            played_at=at,
            year=at.year,
            month=at.month,
            sheet=[[dice.randrange(90) for _ in range(SEATS)] for _ in range(ROUNDS)],
        )
        for id, at in zip(ids, times, strict=True)
    )
    scores = []
    for game in played:
        totals = [sum(points) for points in zip(*game.sheet, strict=True)]
        for seat, player in enumerate(dice.sample(players, SEATS)):
            total = totals[seat]
            own = {"rounds": ROUNDS, "points": total, "outs": 1, "worst_round": 89, "biggest_pick_up": 9}
            scores.append(
                GameResult(
                    game_id=game.key, seat=seat, player=player, total=total, won=total == min(totals), **own
                )
            )
    GameResult.objects.bulk_create(scores)
    began = time.perf_counter()
    standings.standings_of(table)
    return 1000 * (time.perf_counter() - began)


def measure(port: int) -> int:
    from benchmarks.funtistics.site import Case, queries

    print("| Games | Page | Queries | Median ms | 95th percentile ms | Counting the standings, ms |")
    print("|--:|---|--:|--:|--:|--:|")
    slowest, cookie = 0.0, f"swipe_browser={BROWSER}"
    for games in 520, 5200:
        counting = fill(f"GAMES{games}", games)
        for title, query in ("This year", ""), ("All time", "?year=all"):
            case = Case(title, f"/t/GAMES{games}/record/{query}", cookie)
            times = [milliseconds(port, case.path, cookie) for _ in range(WARM_UP + REQUESTS)][WARM_UP:]
            median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"| {games:,} | {title} | {queries(case)} | {median:.0f} | {high:.0f} | {counting:.0f} |")
            slowest = max(slowest, high)
    return int(slowest >= TARGET_MS)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_record", description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    with ExitStack() as stack:
        database = ""
        if parser.parse_args().postgres:
            postgres = Postgres()
            stack.callback(postgres.remove)
            database = postgres.new_database()
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="swipe-bench-"))
        os.environ |= real_settings(folder, database)
        server = Server(Path(folder), DJANGO_SETTINGS_MODULE="swipe_site.settings")
        stack.callback(server.kill)
        server.start()
        django.setup()
        return measure(server.port)


if __name__ == "__main__":
    sys.exit(main())
