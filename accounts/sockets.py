"""Sockets that know whose they are, and close when that stops being true."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from realtime import bus, database, tasks
from realtime.socket import RECONNECT, SIGNED_OUT, JsonSocket

from . import sessions
from .identity import Identity, identity_of
from .models import User

RECHECK_SECONDS = 10
BATCH = 500


class SignIn(NamedTuple):
    """What a socket was admitted on."""

    session_key: str
    user_id: int
    name: str
    password_mark: int

    @classmethod
    def of(cls, session_key: str, user: User) -> "SignIn":
        return cls(session_key, user.pk, user.username, hash(user.password))


class IdentifiedSocket(JsonSocket):
    """A subclass that overrides `opened` or `closed` calls these too."""

    identity: Identity
    _sign_in: SignIn | None = None

    async def admit(self, cookies: dict[str, str]) -> bool:
        key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        try:
            user = await database.run(sessions.user_of, key) if key else None
        except database.Unavailable:
            return False
        self.identity = identity_of(cookies, user)
        if user:
            self._sign_in = SignIn.of(key, user)
        return True

    async def opened(self) -> None:
        if self._sign_in:
            _signed_in[self] = self._sign_in
            del self._sign_in

    async def closed(self) -> None:
        _signed_in.pop(self, None)


_signed_in: dict[IdentifiedSocket, SignIn] = {}


def account_changed(user_id: int) -> None:
    """Has every process look at this account's sockets again, once the change is committed."""
    transaction.on_commit(lambda: bus.publish("account_changed", {"user": user_id}))


@bus.on("account_changed")
def _on_notice(notice: bus.Notice) -> None:
    if sockets := [socket for socket, sign_in in _signed_in.items() if sign_in.user_id == notice["user"]]:
        tasks.spawn(_recheck(sockets))


@tasks.every(RECHECK_SECONDS)
async def recheck_sign_ins() -> None:
    """Catches a lost notice, an expired session, and a change made straight in the database."""
    sockets = list(_signed_in)
    for start in range(0, len(sockets), BATCH):
        await _recheck(sockets[start : start + BATCH])


async def _recheck(sockets: Sequence[IdentifiedSocket]) -> None:
    held = {socket: _signed_in[socket] for socket in sockets if socket in _signed_in}
    changes = await database.run(_changes, set(held.values()))
    for socket, before in held.items():
        if before not in changes or socket not in _signed_in:
            continue
        now = changes[before]
        if now is None or now.user_id != before.user_id:
            await socket.close(SIGNED_OUT)
        elif now.name != before.name:
            await socket.close(RECONNECT)
        else:
            _signed_in[socket] = now


def _changes(sign_ins: set[SignIn]) -> dict[SignIn, SignIn | None]:
    """Two queries clear all that are as they were. Only the rest have their sessions opened."""
    unexpired = Session.objects.filter(expire_date__gt=timezone.now())
    keys = set(unexpired.filter(pk__in=[s.session_key for s in sign_ins]).values_list("pk", flat=True))
    users = User.objects.filter(is_active=True, pk__in={s.user_id for s in sign_ins})
    rows = users.values_list("pk", "username", "password")
    accounts = {(pk, name, hash(password)) for pk, name, password in rows}
    return {s: _as_it_is_now(s) for s in sign_ins if s.session_key not in keys or s[1:] not in accounts}


def _as_it_is_now(sign_in: SignIn) -> SignIn | None:
    key = sessions.latest_key(sign_in.session_key)
    user = sessions.user_of(key)
    return SignIn.of(key, user) if user else None
