from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

SILENCE_MEANS_DEAD = timedelta(seconds=7)


class ProcessQuerySet(models.QuerySet["Process"]):
    def alive(self) -> "ProcessQuerySet":
        return self.filter(seen_at__gt=Now() - SILENCE_MEANS_DEAD)


class Process(models.Model):
    """A server process. Connections and online marks name theirs, and expire when its heartbeat stops."""

    id = models.CharField(primary_key=True, max_length=32)
    address = models.CharField(max_length=300)
    seen_at = models.DateTimeField()

    objects = ProcessQuerySet.as_manager()

    def __str__(self) -> str:
        return self.address
