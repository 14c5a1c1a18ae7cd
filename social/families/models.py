"""A kept table, its members and its record. None of it is pruned."""

import secrets

from django.conf import settings
from django.db import models
from django.utils.translation import gettext

from accounts.avatars import avatar_url
from game.table.people import MEMBER_PREFIX


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_member_key() -> str:
    return MEMBER_PREFIX + secrets.token_hex(8)


class KeptTable(models.Model):
    """Its rules and whoever is there now are in the live table of the same code."""

    code = models.CharField(primary_key=True, max_length=16)
    name = models.TextField()
    kept_at = models.DateTimeField(auto_now_add=True)
    zone = models.CharField(max_length=64, default="UTC")
    next_date = models.DateField(null=True, blank=True)
    next_time = models.TimeField(null=True, blank=True)
    """On the clocks of `zone`, so that a weekly game follows daylight saving."""
    weekly = models.BooleanField(default=False)
    next_changes = models.PositiveIntegerField(default=0)
    standings = models.JSONField(default=dict)
    """From `standings.recount`, in the transaction of every change to the record."""

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    id = models.CharField(primary_key=True, max_length=17, default=new_member_key)
    table = models.ForeignKey(KeptTable, models.CASCADE, related_name="members")
    name = models.TextField(blank=True)
    """Empty once erased."""
    picture = models.TextField(blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    is_organiser = models.BooleanField(default=False)
    is_current = models.BooleanField(default=True)
    """Someone who has gone stays in the record."""
    since = models.DateTimeField(auto_now_add=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    calendar_token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_member_per_account")]

    def __str__(self) -> str:
        return self.name or gettext("A former player")

    @property
    def avatar(self) -> str:
        return self.user.avatar_url if self.user else self.picture or avatar_url(self.name)


class MemberBrowser(models.Model):
    """A browser that can be this member. It is whichever of its members was chosen last."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="browsers")
    key = models.CharField(max_length=32, db_index=True)
    chosen_at = models.DateTimeField()
    chosen_over = models.BigIntegerField(null=True)
    """The account that was signed in then, and that this member takes the place of."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="each_members_browser_once")]

    def __str__(self) -> str:
        return f"a browser of {self.member_id}"


class Answer(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="answer")
    game_at = models.DateTimeField()
    """An answer holds only for this time, so a new one asks everyone afresh."""
    is_in = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.member_id} for {self.game_at}"


class KeptGame(models.Model):
    table = models.ForeignKey(KeptTable, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=32)
    """The `game_id`, or with real cards the score sheet's own."""
    played_at = models.DateTimeField()
    year = models.PositiveSmallIntegerField()
    month = models.PositiveSmallIntegerField()
    """With `year`, by the table's zone at the time."""
    real_cards = models.BooleanField(default=False)
    is_struck = models.BooleanField(default=False)
    sheet = models.JSONField()
    """Each round's points by seat, with null for a round that was missed."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "table"], name="each_kept_game_once")]
        indexes = [models.Index(fields=["table", "id"], name="a_tables_games")]

    def __str__(self) -> str:
        return f"game {self.key} at {self.table_id}"


class Score(models.Model):
    """A seat of a kept game. From `rounds` on, the figures are of the rounds that its holder played."""

    game = models.ForeignKey(KeptGame, models.CASCADE, related_name="scores", db_index=False)
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="scores")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="kept_scores")
    """So that a visitor's name goes with their account."""
    name = models.TextField(blank=True)
    """As it was then. Empty once erased."""
    peer = models.CharField(max_length=16, blank=True)
    is_robot = models.BooleanField(default=False)
    total = models.PositiveIntegerField()
    won = models.BooleanField()
    rounds = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    outs = models.PositiveIntegerField()
    worst_round = models.PositiveIntegerField()
    biggest_pick_up = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="each_kept_score_once")]

    def __str__(self) -> str:
        return str(self.member) if self.member else self.name or gettext("A former player")


class WeeklyDeal(models.Model):
    table = models.ForeignKey(KeptTable, models.CASCADE, related_name="weekly_deals", db_index=False)
    monday = models.DateField()
    options = models.JSONField()
    robots = models.JSONField()
    deals = models.JSONField(help_text="Holds hidden cards. Never show it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "monday"], name="one_deal_a_week")]

    def __str__(self) -> str:
        return f"week of {self.monday} at {self.table_id}"


class Try(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    """The `game_id` of its rounds, which are stored for Look back once it is over."""
    deal = models.ForeignKey(WeeklyDeal, models.CASCADE, related_name="tries", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="tries")
    begun_at = models.DateTimeField(auto_now_add=True)
    moves = models.JSONField(default=list)
    """For each round that has been dealt, everyone's moves as a round's record has them."""
    total = models.PositiveIntegerField(null=True)
    """Null until the end."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "member"], name="one_try_each")]

    def __str__(self) -> str:
        return f"{self.member_id} at deal {self.deal_id}"
