from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core.checks import register
from django.db.models.signals import pre_delete

from . import translation
from .checks import check_ice_urls, check_relay


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        translation.install()
        register(check_ice_urls)
        register(check_relay, deploy=True)
        pre_delete.connect(_take_off_tables, sender=settings.AUTH_USER_MODEL)


def _take_off_tables(instance: Any, **kwargs: Any) -> None:
    # A signal, since accounts must not import the game.
    from .store import summaries, tables

    tables.evict(instance.pk)
    summaries.forget(instance.pk)
