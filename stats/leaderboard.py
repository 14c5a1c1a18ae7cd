"""The leaderboard. A page starts from a place in the order and not from a page number, so a deep page
costs no more than the first, and nobody is skipped when others move."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import User
from game.models import StandingCount, Summary
from social.friends.models import friend_ids

from .figures import percent

PAGE_SIZE = 25
_SHOWN = ("user__username", "user__avatar", *(field.name for field in Summary._meta.fields))


class Cursor(NamedTuple):
    """A position in the list. Players of equal standing share a rank, and the oldest account is first."""

    standing: int
    user_id: int

    def __str__(self) -> str:
        return f"{self.standing}-{self.user_id}"

    @classmethod
    def read(cls, text: str) -> "Cursor | None":
        match = re.fullmatch(r"([0-9]{1,18})-([0-9]{1,18})", text)
        return cls(int(match[1]), int(match[2])) if match else None


class Row(NamedTuple):
    rank: int | None
    name: str
    avatar: str
    is_own: bool
    wins: int
    games: int
    win_rate: str


@dataclass(frozen=True)
class Leaderboard:
    full_tables: bool = False
    friends_of: User | None = None

    def page(self, start: Cursor | None) -> tuple[list[Summary], Cursor | None]:
        """A page of players, and where the next begins."""
        players = self._players().order_by(f"-{self._order}", "user").values_list(self._order, "user")
        parts = [players]
        if start:
            # This takes two queries, since one would scan the index from the top of a tie that thousands
            # share.
            level = players.filter(self._is("exact", start.standing), user__gte=start.user_id)
            parts = [level, players.filter(self._is("lt", start.standing))]
        places = [Cursor(*place) for part in parts for place in part[: PAGE_SIZE + 1]]
        page = Summary.objects.filter(user__in=[place.user_id for place in places[:PAGE_SIZE]])
        # A rebuild may have taken someone's standing away since the first query.
        page = page.filter(self._is("gte", 0)).select_related("user").order_by(f"-{self._order}", "user")
        page = page.only(*_SHOWN)
        return list(page), places[PAGE_SIZE] if len(places) > PAGE_SIZE else None

    def page_before(self, start: Cursor) -> Cursor | None:
        upwards = self._players().order_by(self._order, "-user").values_list(self._order, "user")
        level = upwards.filter(self._is("exact", start.standing), user__lt=start.user_id)
        places = [*level[:PAGE_SIZE], *upwards.filter(self._is("gt", start.standing))[:PAGE_SIZE]][:PAGE_SIZE]
        return Cursor(*places[-1]) if places else None

    def place_of(self, summary: Summary) -> Cursor | None:
        standing = getattr(summary, self._order)
        return None if standing is None else Cursor(standing, summary.user_id)

    def ranked(self, page: list[Summary], own: Summary | None) -> tuple[list[Row], Row | None]:
        """Returns the page's rows and the reader's own row, ranked with a single count of those above."""
        standings = [getattr(summary, self._order) for summary in page]
        own_place = self.place_of(own) if own else None
        bounds: dict[str, int] = {}
        if page:
            bounds |= {"above": standings[0] + 1, "level": standings[0]}
        if own_place:
            bounds["own"] = own_place.standing + 1
        counts = self._count_from(bounds)

        ranks = dict.fromkeys(standings[:1], counts.get("above", 0) + 1)
        lower = [standing for standing in standings if standing < standings[0]]
        for passed, standing in enumerate(lower):
            ranks.setdefault(standing, counts["level"] + passed + 1)
        rows = [
            self._row(summary, ranks[at], summary == own) for summary, at in zip(page, standings, strict=True)
        ]
        return rows, self._row(own, counts["own"] + 1 if own_place else None, True) if own else None

    def rank_of(self, summary: Summary) -> int | None:
        place = self.place_of(summary)
        return self._count_from({"own": place.standing + 1})["own"] + 1 if place else None

    @property
    def _order(self) -> str:
        return "full_table_standing" if self.full_tables else "standing"

    def _is(self, comparison: str, standing: int) -> Q:
        return Q(**{f"{self._order}__{comparison}": standing})

    def _players(self) -> QuerySet[Summary]:
        players = Summary.objects.filter(self._is("gte", 0))
        if self.friends_of:
            circle = User.objects.filter(pk=self.friends_of.pk).values("pk")
            return players.filter(user__in=circle.union(friend_ids(self.friends_of.pk)))
        # This avoids a join, for which PostgreSQL would scan every account.
        return players.exclude(user__in=User.objects.filter(is_active=False))

    def _count_from(self, bounds: dict[str, int]) -> dict[str, int]:
        """For each bound, how many players stand at it or higher."""
        if not bounds:
            return {}
        counts = {name: Count("pk", filter=self._is("gte", bound)) for name, bound in bounds.items()}
        if self.friends_of:
            return self._players().aggregate(**counts)
        everyone = StandingCount.objects.filter(order=self._order).aggregate(
            **{
                name: Sum("players", filter=Q(standing__gte=bound), default=0)
                for name, bound in bounds.items()
            }
        )
        banned = Summary.objects.filter(user__is_active=False).aggregate(**counts)
        return {name: everyone[name] - banned[name] for name in bounds}

    def _row(self, summary: Summary, rank: int | None, is_own: bool) -> Row:
        wins, games = summary.wins, summary.games
        if self.full_tables:
            wins, games = summary.full_table_wins, summary.full_tables
        user = summary.user
        return Row(rank, user.username, user.avatar_url, is_own, wins, games, percent(wins, games))
