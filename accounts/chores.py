"""Housekeeping, so that a server needs no cron."""

from allauth.idp.oidc.models import Token
from django.contrib.sessions.models import Session

from realtime import clock, database, tasks


@tasks.every(6 * 3600)
async def forget_expired_sign_ins() -> None:
    await database.run(forget_expired)


def forget_expired() -> None:
    past = clock.surely_past()
    Session.objects.filter(expire_date__lt=past).delete()
    Token.objects.filter(expires_at__lt=past).delete()
