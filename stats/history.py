"""A player's latest games and rounds."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import ngettext

from accounts.models import User
from game.models import GameResult
from game.translation import preset_query

RECENT_GAMES = 10
RECENT_ROUNDS = 30


class Seat(NamedTuple):
    name: str | None
    """The account's name. None for a guest or a robot."""
    is_active: bool | None
    player: str | None
    guest_name: str | None
    robot: bool
    total: int

    @property
    def is_former(self) -> bool:
        """Whether they were banned, deleted or erased. Release 1.0.0 stored no player for a guest."""
        return self.is_active is False or bool(self.player and not (self.name or self.guest_name))


class RecentGame(NamedTuple):
    id: str
    ended_at: datetime | None
    won: bool
    shared: bool
    place: int
    seats: int
    total: int
    accounts: list[str]
    others: list[str]
    """Such as "2 guests". The page is public, so only accounts are named."""

    @property
    def rivals(self) -> str:
        """The other players as HTML, with a link to each account."""
        link = '<a href="{}{}"><bdi translate="no">{}</bdi></a>'
        links = [format_html(link, reverse("player", args=[n]), preset_query(), n) for n in self.accounts]
        return format_html_join(", ", "{}", ([rival] for rival in (*links, *self.others)))


def recent_games(user: User) -> list[RecentGame]:
    latest = user.game_results.order_by("-pk")[:RECENT_GAMES]
    own = list(latest.values_list("game", "game__ended_at", "won", "total"))
    rivals = defaultdict(list)
    seats = GameResult.objects.filter(game__in=[row[0] for row in own]).order_by("seat")
    for row in seats.values_list(
        "game",
        "user",
        "player__user__username",
        "player__user__is_active",
        "player",
        "player__guest_name",
        "robot",
        "total",
    ):
        if row[1] != user.pk:
            rivals[row[0]].append(Seat(*row[2:]))
    return [_recent_game(game, ended_at, won, total, rivals[game]) for game, ended_at, won, total in own]


def _recent_game(id: str, ended_at: datetime | None, won: bool, total: int, rivals: list[Seat]) -> RecentGame:
    accounts = [seat.name for seat in rivals if seat.name and seat.is_active]
    robots = sum(seat.robot for seat in rivals)
    former = sum(seat.is_former for seat in rivals)
    guests = len(rivals) - len(accounts) - robots - former
    unnamed = [
        (ngettext("%(count)s\u00a0guest", "%(count)s\u00a0guests", guests), guests),
        (ngettext("%(count)s\u00a0former player", "%(count)s\u00a0former players", former), former),
        (ngettext("%(count)s\u00a0robot", "%(count)s\u00a0robots", robots), robots),
    ]
    return RecentGame(
        id=id,
        ended_at=ended_at,
        won=won,
        shared=any(seat.total == total for seat in rivals),
        place=1 + sum(seat.total < total for seat in rivals),
        seats=1 + len(rivals),
        total=total,
        accounts=accounts,
        others=[text % {"count": count} for text, count in unnamed if count],
    )


def recent_points(user: User) -> list[int]:
    """The points of their latest rounds, oldest first."""
    return list(user.round_results.order_by("-pk").values_list("points", flat=True)[:RECENT_ROUNDS])[::-1]
