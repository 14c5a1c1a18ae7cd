"""Players, and the passes that let browsers be them. docs/developers/players.md has the design."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from accounts.avatars import avatar_url
from game.table.people import PlayerId


def new_player_id() -> PlayerId:
    return PlayerId(secrets.token_hex(8))


class Player(models.Model):
    """One human, whatever the device. With no account and no name, they have been erased."""

    id = models.CharField(primary_key=True, max_length=16, default=new_player_id)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="player")
    guest_name = models.TextField(blank=True)
    guest_design = models.CharField(max_length=200, blank=True)
    chosen_at = models.DateTimeField(default=timezone.now)
    """When they were made or last chosen, for pruning a guest with no history."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name or gettext("A former player")

    @property
    def player_id(self) -> PlayerId:
        return PlayerId(self.id)

    @property
    def name(self) -> str:
        return self.user.username if self.user else self.guest_name

    @property
    def design(self) -> str:
        return self.user.avatar if self.user else self.guest_design

    @property
    def avatar(self) -> str:
        return avatar_url(self.name, self.design)


class Pass(models.Model):
    """Lets a browser be a player: everywhere, at one kept table, or for one sitting."""

    device = models.CharField(max_length=32, db_index=True, blank=True)
    """Empty in a move link that nobody has used yet."""
    player = models.ForeignKey(Player, models.CASCADE, related_name="passes")
    table = models.CharField(max_length=16, blank=True, help_text="Empty: everywhere.")
    is_borrowed = models.BooleanField(default=False, help_text="It ends when the player leaves that table.")
    token = models.CharField(max_length=32, blank=True, help_text="A hash of a move link's.")
    made_at = models.DateTimeField(default=timezone.now)
    chosen_at = models.DateTimeField(default=timezone.now)
    chosen_over = models.BigIntegerField(null=True)
    """The id of the account that was signed in when this pass was chosen. The pass comes before it."""
    declined_by = models.BigIntegerField(null=True)
    """The id of the account whose owner said "I am somebody else" when offered this player."""

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["table"], condition=~models.Q(table=""), name="a_tables_passes")]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.table or 'any table'}"
