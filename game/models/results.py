"""Finished rounds and games. They are written with the move that ends them, and never pruned.

A result's `user` is the account whose Funtistics count it. It stays set when an organiser erases the player,
since an organiser has no say outside their own table.
"""

from django.conf import settings
from django.db import models

from .players import Player

HAS_ACCOUNT = models.Q(user__isnull=False)


class PlayedGame(models.Model):
    class Kind(models.TextChoices):
        LIVE = "live"
        WEEKLY_DEAL = "weekly_deal"
        REAL_CARDS = "real_cards"

    id = models.CharField(primary_key=True, max_length=32)
    kind = models.CharField(max_length=12, choices=Kind, db_default=Kind.LIVE, default=Kind.LIVE)
    table = models.CharField(max_length=16, blank=True, db_default="", default="")
    """The table's code. Earlier releases stored it only for a kept table."""
    options = models.JSONField()
    ended_at = models.DateTimeField(null=True)
    full_table = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.id


class PlayedRound(models.Model):
    """`game.table.play.finished.replay` turns the deal and the moves back into positions."""

    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    lead = models.PositiveSmallIntegerField()
    deal = models.TextField()
    moves = models.TextField()
    ended_at = models.DateTimeField()
    options = models.JSONField(null=True)
    """Null unless seats have been added since the first round, whose options are the game's."""
    starts = models.JSONField(null=True)
    """The total that each seat began on. Null unless seats have been added."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="each_round_once")]

    def __str__(self) -> str:
        return f"round {self.number} of {self.game_id}"


class Appearance(models.Model):
    """Who had a seat, once the round had `since` moves and until that seat's next appearance.

    Rounds stored by release 1.0.0 have none.
    """

    round = models.ForeignKey(PlayedRound, models.CASCADE, related_name="appearances")
    seat = models.PositiveSmallIntegerField()
    since = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="appearances")
    robot = models.TextField(blank=True, help_text="The name of a robot in a seat of its own.")
    by_robot = models.BooleanField(help_text="Also true while a robot covered for the player.")
    held_at_end = models.BooleanField()

    def __str__(self) -> str:
        return f"seat {self.seat} from move {self.since}"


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
    """A seat's result in a game.

    `rounds` and the fields after it cover only rounds that its holder finished.
    """

    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="game_results", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="results")
    robot = models.BooleanField(default=False)
    robot_name = models.TextField(blank=True, db_default="", default="")
    total = models.PositiveIntegerField()
    won = models.BooleanField()
    rounds = models.PositiveIntegerField(db_default=0, default=0)
    points = models.PositiveIntegerField(db_default=0, default=0)
    outs = models.PositiveIntegerField(db_default=0, default=0)
    worst_round = models.PositiveIntegerField(db_default=0, default=0)
    biggest_pick_up = models.PositiveIntegerField(db_default=0, default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="each_game_result_once")]
        indexes = [models.Index(fields=["user", "id"], condition=HAS_ACCOUNT, name="a_players_games")]

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.total}"
