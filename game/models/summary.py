"""Results added up. `game.store.summaries` can always make these tables again from the results."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Case, F, Q, Value, When

from .results import RoundResult

COUNTED_EACH_ROUND = ("points", "went_out", "ten_swipes", "four_swipes", "pick_ups", "cards_picked_up")
ORDERS = ("standing", "full_table_standing")


def _standing(wins: str, games: str) -> Any:
    """A column that sorts players by wins and then by win rate, as one number that can be indexed.

    Among equal wins, fewer games is the better rate. It is null until the player has finished a game.
    """
    order = Case(
        When(Q(**{games: 0}), then=None),
        When(Q(**{wins: 0}), then=0),
        default=F(wins) * Value(2**32) - F(games),
        output_field=models.BigIntegerField(),
    )
    return models.GeneratedField(expression=order, output_field=models.BigIntegerField(), db_persist=True)


class Summary(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="summary"
    )
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    streak = models.IntegerField(default=0, help_text="Negative for a run of losses.")
    best_streak = models.PositiveIntegerField(default=0)
    best_winning_score = models.PositiveIntegerField(null=True)
    full_tables = models.PositiveIntegerField(default=0)
    full_table_wins = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    went_out = models.PositiveIntegerField(default=0)
    ten_swipes = models.PositiveIntegerField(default=0)
    four_swipes = models.PositiveIntegerField(default=0)
    pick_ups = models.PositiveIntegerField(default=0)
    cards_picked_up = models.PositiveIntegerField(default=0)

    standing = _standing("wins", "games")
    full_table_standing = _standing("full_table_wins", "full_tables")

    class Meta:
        indexes = [
            models.Index(
                fields=[f"-{order}", "user"], condition=Q(**{f"{order}__gte": 0}), name=f"by_{order}"
            )
            for order in ORDERS
        ]

    def __str__(self) -> str:
        return f"{self.wins} of {self.games} games won"

    def add_round(self, result: RoundResult) -> None:
        self.rounds += 1
        for name in COUNTED_EACH_ROUND:
            setattr(self, name, getattr(self, name) + getattr(result, name))

    def add_game(self, total: int, won: bool, full_table: bool) -> None:
        self.games += 1
        self.full_tables += full_table
        if not won:
            self.streak = min(self.streak, 0) - 1
            return
        self.wins += 1
        self.full_table_wins += full_table
        self.streak = max(self.streak, 0) + 1
        self.best_streak = max(self.best_streak, self.streak)
        if self.best_winning_score is None or total < self.best_winning_score:
            self.best_winning_score = total


class StandingCount(models.Model):
    """How many players have each standing, banned ones included. Finding a rank adds up these few
    rows, where counting the players above would take longer with every player."""

    order = models.CharField(max_length=20, help_text="One of ORDERS.")
    standing = models.BigIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["order", "standing"], name="each_standing_once")]

    def __str__(self) -> str:
        return f"{self.players} at {self.standing}"
