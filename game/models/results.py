"""Finished rounds and games. They are written with the move that ends them, and never pruned."""

from django.conf import settings
from django.db import models

HAS_ACCOUNT = models.Q(user__isnull=False)


class PlayedGame(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    options = models.JSONField()
    ended_at = models.DateTimeField(null=True)
    full_table = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.id


class PlayedRound(models.Model):
    """`game.table.record.replay` turns the deal and the moves back into positions."""

    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    lead = models.PositiveSmallIntegerField()
    deal = models.TextField()
    moves = models.TextField()
    ended_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="each_round_once")]

    def __str__(self) -> str:
        return f"round {self.number} of {self.game_id}"


class RoundResult(models.Model):
    round = models.ForeignKey(PlayedRound, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="round_results", db_index=False
    )
    points = models.PositiveIntegerField()
    went_out = models.BooleanField()
    ten_swipes = models.PositiveIntegerField()
    four_swipes = models.PositiveIntegerField()
    pick_ups = models.PositiveIntegerField()
    cards_picked_up = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="each_round_result_once")]
        indexes = [models.Index(fields=["user", "id"], condition=HAS_ACCOUNT, name="a_players_rounds")]

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.points}"


class GameResult(models.Model):
    """No name is kept, so a renamed or deleted account leaves none behind."""

    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="game_results", db_index=False
    )
    robot = models.BooleanField(default=False)
    total = models.PositiveIntegerField()
    won = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="each_game_result_once")]
        indexes = [models.Index(fields=["user", "id"], condition=HAS_ACCOUNT, name="a_players_games")]

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.total}"
