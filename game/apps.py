from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core.checks import register
from django.db.models.signals import post_save, pre_delete

from . import translation
from .checks import check_ice_urls, check_relay
from .table.commands import Evict, ForgetDevices


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        translation.install()
        register(check_ice_urls)
        register(check_relay, deploy=True)
        # Signals, since accounts must not import the game.
        pre_delete.connect(_account_deleted, sender=settings.AUTH_USER_MODEL)
        post_save.connect(_account_saved, sender=settings.AUTH_USER_MODEL)


def _account_deleted(instance: Any, **kwargs: Any) -> None:
    from .store import summaries, tables

    tables.change_where_known(instance.pk, Evict(instance.pk, "deleted"))
    summaries.forget(instance.pk)


def _account_saved(instance: Any, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    from .store import tables

    if created:
        return
    if not instance.is_active:
        tables.change_where_known(instance.pk, Evict(instance.pk, "banned"))
    elif update_fields and "password" in update_fields:
        tables.change_where_seated(instance.pk, ForgetDevices(instance.pk))
