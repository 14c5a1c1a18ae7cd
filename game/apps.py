from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        pre_delete.connect(_take_off_tables, sender=settings.AUTH_USER_MODEL)


def _take_off_tables(instance: Any, **kwargs: Any) -> None:
    # A signal, since accounts must not import the game.
    from .store import tables

    tables.evict(instance.pk)
