"""Who played a finished round. Rounds stored by release 520937e have none of these rows."""

from django.conf import settings
from django.db import models

from .results import HAS_ACCOUNT, PlayedRound


class Stint(models.Model):
    """Who made a seat's moves, once the round had `since` of them and until that seat's next stint.

    A seat's last stint is whoever held it at the end. An account's name is not kept, so a deleted one
    leaves none behind.
    """

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        GUEST = "guest"
        ROBOT = "robot"

    round = models.ForeignKey(PlayedRound, models.CASCADE, related_name="stints")
    seat = models.PositiveSmallIntegerField()
    since = models.PositiveIntegerField()
    kind = models.CharField(max_length=7, choices=Kind)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="stints", db_index=False
    )
    name = models.TextField(blank=True)
    avatar = models.TextField(blank=True)
    by_robot = models.BooleanField()
    """Also true while a robot covered for a person."""

    class Meta:
        indexes = [models.Index(fields=["user", "round"], condition=HAS_ACCOUNT, name="a_players_stints")]

    def __str__(self) -> str:
        return f"seat {self.seat} from move {self.since}"


class RoundBrowser(models.Model):
    """A browser that stood for a seat's holder with no account, and so may look back at the round."""

    round = models.ForeignKey(PlayedRound, models.CASCADE, related_name="browsers")
    seat = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=32)
    """From `game.store.tables.browser_key`, or a member's own key."""

    class Meta:
        indexes = [models.Index(fields=["key", "round"], name="a_browsers_rounds")]

    def __str__(self) -> str:
        return f"seat {self.seat}"
