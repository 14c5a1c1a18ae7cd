from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, Q


class Contact(models.Model):
    """`owner` has added `other`, or blocked them. Two people are friends once each has added the other."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="contacts", db_index=False
    )
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    blocked = models.BooleanField(default=False)
    since = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["owner", "other"], name="each_contact_once"),
            models.CheckConstraint(condition=~Q(owner=F("other")), name="nobody_adds_themselves"),
        ]

    def __str__(self) -> str:
        return f"{self.owner_id} {'blocked' if self.blocked else 'added'} {self.other_id}"


def friend_ids(user_id: int) -> models.QuerySet[Contact, Any]:
    added = Contact.objects.filter(blocked=False)
    mine = added.filter(owner=user_id, other__is_active=True)
    return mine.filter(other__in=added.filter(other=user_id).values("owner")).values_list("other", flat=True)


class OnlineMark(models.Model):
    """A page that someone has open. It means nothing once its process has died."""

    # There is no constraint, so that one account deleted at the wrong moment cannot fail a whole batch.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_constraint=False)
    process = models.CharField(max_length=32, db_index=True)
    code = models.CharField(max_length=16, blank=True, help_text="Only where to look: the page's own word.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.user_id} on {self.process}"


class Invitation(models.Model):
    """The pop-up for an invite.

    It lasts as long as the invite itself, which is stored in the table's door.
    """

    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    code = models.CharField(max_length=16)
    sent_at = models.DateTimeField(auto_now_add=True, db_index=True)
    seen = models.BooleanField(db_default=False)
    answered = models.BooleanField(db_default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.friend_id} to {self.code}"
