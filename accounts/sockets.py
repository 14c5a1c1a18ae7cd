"""Sockets that know which account opened them, and close when that sign-in ends or changes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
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


SignInChange = Literal["reconnect", "signed_out", "banned", "deleted"]


class SignIn(NamedTuple):
    """The session and the account as they were when a socket was opened."""

    session_key: str
    browser: str
    user_id: int
    name: str
    password_mark: int
    design: str


class AccountEnded(msgspec.Struct, tag="account_ended"):
    """Sent just before the socket closes."""

    reason: Literal["banned", "deleted"]


class IdentifiedSocket(JsonSocket):
    """A socket with an `identity`. A subclass that overrides `opened` or `closed` must call `super()`."""

    identity: Identity
    _sign_in: SignIn | None = None

    async def admit(self, cookies: dict[str, str]) -> bool:
        key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        browser = identity_of(cookies, None).browser
        try:
            user = await database.run(sessions.user_of, key) if key else None
            if key and not user and await database.run(sessions.is_moving, key, browser):
                # The browser is about to get a new session key, and will reconnect with it.
                return False
        except database.Unavailable:
            return False
        self.identity = identity_of(cookies, user)
        if user:
            self._sign_in = SignIn(key, browser, user.pk, user.username, hash(user.password), user.avatar)
        return True

    async def opened(self) -> None:
        if self._sign_in:
            _signed_in[self] = self._sign_in
            del self._sign_in

    async def closed(self) -> None:
        _signed_in.pop(self, None)

    async def account_ended(self, user_id: int, why: Literal["banned", "deleted"]) -> None:
        """Called just before the socket closes because its account was banned or deleted."""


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
    for socket, sign_in in held.items():
        change = changes.get(sign_in)
        if change is None or socket not in _signed_in:
            continue
        if change in ("banned", "deleted"):
            await socket.account_ended(sign_in.user_id, change)
            if not socket.closing:
                await socket.tell(AccountEnded(change))
        await socket.close(RECONNECT if change == "reconnect" else SIGNED_OUT)


def _changes(sign_ins: set[SignIn]) -> dict[SignIn, SignInChange]:
    """Finds the sign-ins that have changed. Two queries rule out the rest, without decoding sessions."""
    unexpired = Session.objects.filter(expire_date__gt=timezone.now())
    keys = set(unexpired.filter(pk__in=[s.session_key for s in sign_ins]).values_list("pk", flat=True))
    users = User.objects.filter(is_active=True, pk__in={s.user_id for s in sign_ins})
    rows = users.values_list("pk", "username", "password", "avatar")
    accounts = {(pk, name, hash(password), design) for pk, name, password, design in rows}
    return {s: _change(s) for s in sign_ins if s.session_key not in keys or s[2:] not in accounts}


def _change(sign_in: SignIn) -> SignInChange:
    is_active = User.objects.filter(pk=sign_in.user_id).values_list("is_active", flat=True).first()
    if not is_active:
        return "deleted" if is_active is None else "banned"
    user = sessions.user_of(sign_in.session_key)
    is_still_in = (
        user.pk == sign_in.user_id if user else sessions.is_moving(sign_in.session_key, sign_in.browser)
    )
    return "reconnect" if is_still_in else "signed_out"
