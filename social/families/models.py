"""A kept table, its members and its record. None of it is pruned."""

import secrets

from django.conf import settings
from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext

from accounts.avatars import avatar_url
from game.models import PlayedGame, Player


def new_token() -> str:
    # Letters and digits alone, since messengers take other marks for punctuation.
    return get_random_string(24)


def new_member_key() -> str:
    return "m" + secrets.token_hex(8)


class KeptTable(models.Model):
    """A kept table's lasting data.

    Its options and the people there now are in the SavedTable with its code.
    """

    code = models.CharField(primary_key=True, max_length=16)
    name = models.TextField()
    kept_at = models.DateTimeField(auto_now_add=True)
    kept_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    zone = models.CharField(max_length=64, default="UTC")
    is_zone_known = models.BooleanField(default=False)
    """False until an organiser has chosen the zone, or their browser has given it."""
    next_date = models.DateField(null=True, blank=True)
    next_time = models.TimeField(null=True, blank=True)
    """This is local time in `zone`, so that a weekly game follows daylight saving."""
    weekly = models.BooleanField(default=False)
    next_changes = models.PositiveIntegerField(default=0)
    record_changes = models.PositiveIntegerField(default=0)
    standings = models.JSONField(default=dict)
    counted_at = models.PositiveIntegerField(null=True)
    """What `record_changes` was when the standings were counted."""

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    id = models.CharField(primary_key=True, max_length=17, default=new_member_key)
    table = models.ForeignKey(KeptTable, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    name = models.TextField(blank=True)
    """The name used at this table. It is empty once erased."""
    is_organiser = models.BooleanField(default=False)
    is_current = models.BooleanField(default=True)
    """False for a former member, who stays in the record."""
    left_after_game = models.PositiveBigIntegerField(default=0, db_default=0)
    """For a former member, the last KeptGame before they went. In later ones they are a visitor."""
    since = models.DateTimeField(auto_now_add=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    calendar_token = models.CharField(max_length=32, unique=True, default=new_token)
    opens_large = models.BooleanField(default=False, db_default=False)
    """Whether the personal link turns on Large and clear."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_member_per_player")]

    def __str__(self) -> str:
        return self.name or gettext("A former player")

    @property
    def user_id(self) -> int | None:
        return self.player.user_id

    @property
    def account(self) -> str:
        return self.player.user.username if self.player.user else ""

    @property
    def avatar(self) -> str:
        return avatar_url(self.name, self.player.design if self.name else "")


class MergedLink(models.Model):
    """The personal link and calendar of someone who was merged into this member. Both still work."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="merged_links")
    token = models.CharField(max_length=32, unique=True)
    calendar_token = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"a link of {self.member_id}"


class DeviceRequest(models.Model):
    """Somebody knocked under a member's name. It waits for an organiser to say whether that is them."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="device_requests")
    newcomer = models.ForeignKey(Player, models.CASCADE, related_name="+")
    device = models.CharField(max_length=32)
    asked_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"a new device of {self.member_id}"


class Answer(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="answer")
    game_at = models.DateTimeField()
    """The game that was answered for. If its time changes, everyone is asked again."""
    is_in = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.member_id} for {self.game_at}"


class KeptGame(models.Model):
    table = models.ForeignKey(KeptTable, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=32)
    """The `game_id`, or with real cards the score sheet's own."""
    played = models.OneToOneField(PlayedGame, models.CASCADE, related_name="kept")
    played_at = models.DateTimeField()
    year = models.PositiveSmallIntegerField()
    month = models.PositiveSmallIntegerField()
    """`year` and `month` are in the table's zone, and are worked out again when it changes."""
    real_cards = models.BooleanField(default=False)
    is_struck = models.BooleanField(default=False)
    sheet = models.JSONField()
    """Each round's points by seat, with null for a round that was missed."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "table"], name="each_kept_game_once")]
        indexes = [models.Index(fields=["table", "id"], name="a_tables_games")]

    def __str__(self) -> str:
        return f"game {self.key} at {self.table_id}"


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
    """One string of moves for each round that has been dealt, in the notation of a stored round."""
    total = models.PositiveIntegerField(null=True)
    """The member's score, which is null until the try is finished."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "member"], name="one_try_each")]

    def __str__(self) -> str:
        return f"{self.member_id} at deal {self.deal_id}"


class UnfinishedSheet(models.Model):
    """A game with real cards that is put by, to be taken up on any member's device."""

    table = models.ForeignKey(KeptTable, models.CASCADE, related_name="unfinished_sheets", db_index=False)
    key = models.CharField(max_length=32)
    """The key that its game will have in the record."""
    typed = models.TextField()
    """The sheet as JSON, without names. Those are its seats'."""
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="each_unfinished_sheet_once")]

    def __str__(self) -> str:
        return f"sheet {self.pk} at {self.table_id}"


class SheetSeat(models.Model):
    sheet = models.ForeignKey(UnfinishedSheet, models.CASCADE, related_name="seats")
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="sheet_seats")
    visitor = models.TextField(blank=True)
    """A visitor's name. A member's is not copied, so that erasing them reaches the sheet."""

    class Meta:
        default_permissions = ()
        ordering = ["seat"]

    def __str__(self) -> str:
        return (self.member.name if self.member else self.visitor) or gettext("A former player")
