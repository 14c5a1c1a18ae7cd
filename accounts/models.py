import secrets
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone

from .avatars import avatar_url
from .names import TAKEN, name_key, validate_name

INVITATION_KEY_LENGTH = 32
SHORTEST_CHOSEN_KEY = 20


class NameKeyField(models.CharField):  # type: ignore[type-arg]
    """Sets itself from `username` on every save, including `bulk_create`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = name_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class Players(UserManager["User"]):
    def named(self, typed: str) -> models.QuerySet["User"]:
        """The account with this name, in any case and with any stray spaces."""
        return self.none() if "\0" in typed else self.filter(name_key=name_key(typed))

    def known_as(self, typed: str) -> models.QuerySet["User"]:
        """The accounts with this name or this email."""
        return self.filter(email=typed.strip().lower()).order_by("pk") if "@" in typed else self.named(typed)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A player with an account. `username` is the player name; a banned player is not `is_active`."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        "player name",
        max_length=150,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": TAKEN},
    )
    name_key = NameKeyField(max_length=150, unique=True, editable=False)
    email = models.EmailField(blank=True, db_index=True)
    avatar = models.CharField(max_length=200, blank=True, help_text="Empty: drawn from the name.")
    sister_avatar = models.CharField(
        max_length=200, blank=True, editable=False, help_text="The design that a sister game last sent."
    )

    # Without `default`, allauth cannot keep an unsaved account in the session.
    language = models.CharField(max_length=12, blank=True, db_default="", default="", editable=False)
    first_language = models.CharField(max_length=12, blank=True, db_default="", default="", editable=False)
    """That of the first page that the account was seen on. Mail uses it if they have never chosen one."""

    objects: ClassVar[Players] = Players()

    tables_that_must_survive: Collection[str] = ()
    """Set before a deletion: the kept tables that the page did not warn would go with the account."""

    class Meta:
        verbose_name = "account"
        # The leaderboard uses this index to leave out banned accounts.
        indexes = [models.Index(fields=["id"], condition=models.Q(is_active=False), name="banned_accounts")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.strip().lower()
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "name_key"]
        super().save(*args, **kwargs)

    @property
    def has_new_password(self) -> bool:
        """Whether the save under way sets a new password.

        Upgrading the same password's hash does not count.
        """
        return getattr(self, "_password", None) is not None

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @property
    def avatar_url(self) -> str:
        return avatar_url(self.username, self.avatar)


class SigningKey(models.Model):
    """The one key that signs ID tokens for sister games. In the database, so that all processes share it."""

    pem = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The signing key"


class WaitingMail(models.Model):
    """A mail that the mail server has not taken yet. It can hold a reset link, so no page shows it."""

    to = models.TextField()
    subject = models.TextField()
    body = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    sender = models.CharField(max_length=32, blank=True, help_text="The process that is sending it now.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.subject


class MailServer(models.Model):
    """The mail server that was entered in the admin. `accounts.mail_server` reads and writes it."""

    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    user = models.CharField(max_length=254, blank=True)
    sealed_password = models.TextField()
    sender = models.CharField(max_length=254, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.host


def new_invitation_key() -> str:
    # The key has only letters and digits, so that punctuation stuck to the end of a link can be dropped.
    return secrets.token_hex(INVITATION_KEY_LENGTH // 2)


class Invitation(models.Model):
    """A link that makes one account: the first admin's, or a player's on a family-only site."""

    key = models.CharField(max_length=64, unique=True, default=new_invitation_key, editable=False)
    note = models.CharField("who it is for", max_length=100, help_text="Only admins see this.")
    makes_admin = models.BooleanField(default=False, editable=False)
    made_at = models.DateTimeField("made", default=timezone.now, editable=False)
    used_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        default_permissions = ("add", "delete", "view")
        constraints = [
            models.UniqueConstraint(
                fields=["makes_admin"],
                condition=models.Q(makes_admin=True, used_at=None),
                name="one_first_admin_link",
            )
        ]

    def __str__(self) -> str:
        return self.note
