from django.conf import settings
from django.db import models


class Feedback(models.Model):
    class Kind(models.TextChoices):
        SUGGESTION = "suggestion"
        BUG = "bug"

    class Status(models.TextChoices):
        NEW = "new"
        IN_PROGRESS = "in_progress", "In progress"
        DONE = "done"
        DECLINED = "declined"
        SPAM = "spam"

    sent_at = models.DateTimeField(auto_now_add=True, db_index=True)
    kind = models.CharField(max_length=12, choices=Kind)
    text = models.TextField()
    # The text itself may say who wrote it, so all of it goes with the account.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="feedback", verbose_name="account"
    )
    email = models.EmailField(blank=True)
    language = models.CharField(max_length=12, blank=True, db_default="", help_text="For the reply.")
    browser = models.CharField(max_length=300, blank=True)
    screen = models.CharField(max_length=60, blank=True)
    table_code = models.CharField(max_length=16, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.NEW)
    notes = models.TextField(blank=True, help_text="For staff only.")
    replying_since = models.DateTimeField(
        null=True, db_default=None, editable=False, help_text="Set while a reply waits for the mail server."
    )

    class Meta:
        verbose_name_plural = "feedback"
        default_permissions = ("view", "change", "delete")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"


class Reply(models.Model):
    feedback = models.ForeignKey(Feedback, models.CASCADE, related_name="replies")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    sent_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"reply to {self.feedback_id}"
