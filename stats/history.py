"""A player's latest games and rounds."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from accounts.models import User
from game.models import GameResult

RECENT_GAMES = 10
RECENT_ROUNDS = 30


class Seat(NamedTuple):
    name: str | None
    active: bool | None
    robot: bool
    total: int


class RecentGame(NamedTuple):
    ended_at: datetime | None
    won: bool
    shared: bool
    place: int
    seats: int
    total: int
    accounts: list[str]
    others: list[str]
    """Such as "2 guests". The page is public, so only accounts are named."""


def recent_games(user: User) -> list[RecentGame]:
    latest = user.game_results.order_by("-pk")[:RECENT_GAMES]
    own = list(latest.values_list("game", "game__ended_at", "won", "total"))
    rivals = defaultdict(list)
    seats = GameResult.objects.filter(game__in=[row[0] for row in own]).order_by("seat")
    for row in seats.values_list("game", "user", "user__username", "user__is_active", "robot", "total"):
        if row[1] != user.pk:
            rivals[row[0]].append(Seat(*row[2:]))
    return [_recent_game(ended_at, won, total, rivals[game]) for game, ended_at, won, total in own]


def _recent_game(ended_at: datetime | None, won: bool, total: int, rivals: list[Seat]) -> RecentGame:
    accounts = [seat.name for seat in rivals if seat.name and seat.active]
    robots = sum(seat.robot for seat in rivals)
    unnamed = {"guest": len(rivals) - len(accounts) - robots, "robot": robots}
    return RecentGame(
        ended_at=ended_at,
        won=won,
        shared=any(seat.total == total for seat in rivals),
        place=1 + sum(seat.total < total for seat in rivals),
        seats=1 + len(rivals),
        total=total,
        accounts=accounts,
        others=[
            f"{count}\N{NO-BREAK SPACE}{kind}{pluralize(count)}" for kind, count in unnamed.items() if count
        ],
    )


def recent_points(user: User) -> list[int]:
    """Oldest first."""
    return list(user.round_results.order_by("-pk").values_list("points", flat=True)[:RECENT_ROUNDS])[::-1]
