"""Live tables. All of this is pruned once a table has been left alone long enough."""

from django.db import models

from .players import Player


class SavedTable(models.Model):
    code = models.CharField(primary_key=True, max_length=16)
    version = models.BigIntegerField()
    format = models.PositiveSmallIntegerField()
    state = models.TextField(help_text="Holds hidden cards. Never show it.")
    phase = models.CharField(max_length=12)
    is_kept = models.BooleanField(db_default=False, default=False)
    processes = models.TextField(
        blank=True, db_default="", default="", help_text="Those with a socket at it."
    )
    chat_count = models.PositiveIntegerField(default=0)
    # This has no index, since it changes with every move and only the hourly pruning searches by it.
    changed_at = models.DateTimeField()

    class Meta:
        verbose_name = "live table"

    def __str__(self) -> str:
        return self.code


class Place(models.Model):
    """Links a player to a table that has or remembers them, so that their tables can be found by a query."""

    table = models.ForeignKey(SavedTable, models.CASCADE, related_name="places")
    player = models.ForeignKey(Player, models.PROTECT, related_name="places")
    is_seat = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.player_id} at {self.table_id}"


class ChatLine(models.Model):
    table = models.ForeignKey(SavedTable, models.CASCADE, related_name="chat", db_index=False)
    number = models.PositiveIntegerField()
    version = models.BigIntegerField(db_default=0, help_text="The table's, when this was written.")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="chat_lines")
    name = models.TextField()
    peer = models.CharField(max_length=16)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_chat_line_per_number")]

    def __str__(self) -> str:
        return f"line {self.number} at {self.table_id}"
