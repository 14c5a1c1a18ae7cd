"""The socket at /ws/friends/, which marks its player as online and delivers invites and list changes.

Online marks and invites go through the database, so they cross processes with or without Redis.
"""

import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

import msgspec
from django.utils.translation import gettext_noop

from accounts.sockets import IdentifiedSocket
from game.codes import code_or_nothing
from realtime import bus, database, tasks
from realtime.frames import BadFrame
from realtime.socket import SIGNED_OUT

from . import contacts, invitations, presence
from .circle import circle_of
from .frames import (
    Added,
    Answered,
    Changed,
    FriendsNews,
    FriendsRequest,
    Invited,
    InviteEnded,
    InviteSeen,
    Showing,
    Watch,
)

REST_BETWEEN_LISTS = 0.05
MOST_INVITES_SHOWN = 200


class FriendsSocket(IdentifiedSocket):
    user_id = 0
    code = ""
    sentences = IdentifiedSocket.sentences | {
        "not_for_this_socket": gettext_noop(
            "This socket takes watch, showing, answered, seen and ping: %(detail)s"
        )
    }
    watching = False
    shown = ""
    """The digest of the list that its page shows, or has been told to fetch."""
    invited_to: frozenset[int] = frozenset()
    """The invitations that its page may be showing."""

    async def opened(self) -> None:
        await super().opened()
        if self.identity.user_id is None:
            await self.close(SIGNED_OUT)
            return
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        self.user_id, self.code = self.identity.user_id, code_or_nothing(query.get("table", [""])[0])
        _sockets.setdefault(self.user_id, set()).add(self)

    async def closed(self) -> None:
        theirs = _sockets.get(self.user_id, set())
        theirs.discard(self)
        if not theirs:
            _sockets.pop(self.user_id, None)
        await super().closed()

    def read(self, frame: dict[str, Any]) -> Any:
        try:
            return msgspec.convert(frame, FriendsRequest)
        except msgspec.ValidationError as error:
            raise BadFrame("not_for_this_socket", detail=str(error)[:160]) from None

    async def handle(self, message: Any) -> None:
        if isinstance(message, Watch):
            self.watching, self.shown = message.on, message.shown
        elif isinstance(message, Answered) and message.id in self.invited_to:
            with suppress(database.Unavailable):
                await database.run(invitations.answer, self.user_id, message.id)
        elif isinstance(message, InviteSeen) and message.id in self.invited_to:
            with suppress(database.Unavailable):
                await database.run(invitations.seen, self.user_id, message.id)
        elif isinstance(message, InviteSeen | Showing) and len(self.invited_to) < MOST_INVITES_SHOWN:
            # The invite came on an earlier socket, and this one must tell the page when it ends.
            self.invited_to |= {message.id}

    async def news(self, message: FriendsNews) -> None:
        if not self.closing:
            await self.tell(message)


_sockets: dict[int, set[FriendsSocket]] = {}
_stored_marks: set[presence.Mark] | None = set()


def _open_sockets() -> list[FriendsSocket]:
    return [socket for theirs in _sockets.values() for socket in theirs if not socket.closing]


@tasks.every(1)
async def store_online_marks() -> None:
    """Writes once a second, which also keeps a player online while they move from page to page."""
    global _stored_marks
    marks = {(socket.user_id, socket.code) for socket in _open_sockets()}
    if marks != _stored_marks:
        # A write that timed out may still have happened.
        _stored_marks = None
        await database.run(presence.store_marks, marks)
        _stored_marks = marks


@tasks.every(0.5)
async def deliver_invitations() -> None:
    if not _sockets:
        return
    by_friend: dict[int, list[invitations.Waiting]] = {}
    for invitation in await database.run(invitations.waiting):
        by_friend.setdefault(invitation.friend_id, []).append(invitation)
    for socket in _open_sockets():
        if socket.invited_to or socket.user_id in by_friend:
            await _bring_up_to_date(socket, by_friend.get(socket.user_id, []))


async def _bring_up_to_date(socket: FriendsSocket, live: list[invitations.Waiting]) -> None:
    told = socket.invited_to
    socket.invited_to = frozenset(each.id for each in live if each.id in told or not each.seen)
    for pk in told - socket.invited_to:
        await socket.news(InviteEnded(pk))
    for each in live:
        if each.id not in told and not each.seen:
            await socket.news(Invited(each.id, each.sender, each.code))


@tasks.every(1)
async def refresh_open_lists() -> None:
    """Recomputes each open Friends list, since a process that dies sends no notice of who went offline."""
    digests: dict[presence.Mark, str] = {}
    for socket in _open_sockets():
        if socket.watching:
            view = socket.user_id, socket.code
            if view not in digests:
                digests[view] = (await database.run(circle_of, *view)).digest()
                # With many open lists, this pause slows their updates and not the games.
                await asyncio.sleep(REST_BETWEEN_LISTS)
            if digests[view] != socket.shown:
                socket.shown = digests[view]
                await socket.news(Changed())


@bus.on(contacts.ADDED)
def _added(notice: bus.Notice) -> None:
    for socket in _sockets.get(notice["user"], ()):
        tasks.spawn(socket.news(Added(notice["name"], notice["mutual"])))


@tasks.every(3600)
async def prune_marks_and_invitations() -> None:
    await database.run(presence.prune)
    await database.run(invitations.prune)
