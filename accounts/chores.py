"""Housekeeping, so that a server needs no cron."""

from allauth.idp.oidc.models import Token
from django.contrib.sessions.backends.db import SessionStore

from realtime import database, tasks


@tasks.every(6 * 3600)
async def forget_expired_sign_ins() -> None:
    await database.run(forget_expired)


def forget_expired() -> None:
    SessionStore.clear_expired()
    Token.objects.expired().delete()
