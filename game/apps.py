from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.core.checks import register
from django.db import connection
from django.db.models.signals import post_save, pre_delete, pre_save
from django.http import HttpRequest

from . import translation
from .checks import check_ice_urls, check_relay


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        translation.compile_catalogues()
        register(check_ice_urls)
        register(check_relay, deploy=True)
        # These are signals because `accounts` must not import the game.
        pre_delete.connect(_account_deleted, sender=settings.AUTH_USER_MODEL)
        pre_save.connect(_account_being_saved, sender=settings.AUTH_USER_MODEL)
        post_save.connect(_account_saved, sender=settings.AUTH_USER_MODEL)
        user_logged_out.connect(_signed_out)


def _account_deleted(instance: Any, **kwargs: Any) -> None:
    from .players import changes, who

    changes.erase_account(who.player_of(instance.pk), instance.tables_that_must_survive)


def _signed_out(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from accounts.identity import identity_of

    from .players import passes, who

    if user and user.pk:
        passes.sign_out(identity_of(request.COOKIES, None), who.player_of(user.pk))


def _account_being_saved(instance: Any, **kwargs: Any) -> None:
    """Locks the player's tables before the account, as a round's end does, so the two cannot deadlock."""
    from .players import merging, who
    from .store import tables

    if connection.in_atomic_block and not instance._state.adding:
        tables.lock_rows(*merging.tables_of(who.player_of(instance.pk)))


def _account_saved(instance: Any, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    from .players import changes, passes, who

    if created:
        who.player_of(instance.pk)
    elif not instance.is_active:
        changes.ban(who.player_of(instance.pk))
    elif instance.has_new_password:
        passes.end_all(who.player_of(instance.pk))
    elif update_fields is None or update_fields & {"username", "avatar"}:
        changes.describe(who.player_of(instance.pk))
