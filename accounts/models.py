from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    """A player with an account. `username` is the player name; a banned player is not `is_active`."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    avatar = models.CharField(max_length=200, blank=True, help_text="Empty: drawn from the name.")

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_player_per_name")]
