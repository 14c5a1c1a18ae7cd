"""The sockets that this process holds at one table, and what each is told."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from game.protocol.states import States
from game.store import chat
from game.table.commands import Arrive
from game.table.state import Event, Person, Table
from realtime.socket import RECONNECT, JsonSocket


@dataclass(slots=True)
class Place:
    """A socket's place at a table."""

    socket: JsonSocket
    arrival: Arrive
    joined_at_version: int
    peer: str = ""
    admitted: bool | None = None
    """None until the socket has been told either a state or to wait."""
    silent_since: float | None = None

    @property
    def id(self) -> str:
        return self.arrival.link.socket


class Audience:
    def __init__(self) -> None:
        self._places: dict[str, Place] = {}
        self._chat: list[chat.Line] = []
        self.chat_count = 0

    def __iter__(self) -> Iterator[Place]:
        return iter(list(self._places.values()))

    def __len__(self) -> int:
        return len(self._places)

    def get(self, socket_id: str) -> Place | None:
        return self._places.get(socket_id)

    def add(self, place: Place) -> None:
        self._places[place.id] = place

    def discard(self, socket_id: str) -> None:
        self._places.pop(socket_id, None)

    async def show(self, table: Table, events: list[Event], only: Place | None = None) -> None:
        states = States(table, events, time.time())
        for place in [only] if only else self:
            if person := table.on_socket(place.id):
                await self._show_to(place, person, states)
            else:
                await self._explain_absence(place, table)

    async def _show_to(self, place: Place, person: Person, states: States) -> None:
        was_admitted, place.admitted, place.peer = place.admitted, not person.knocking, person.peer
        if person.knocking:
            if was_admitted is not False:
                await place.socket.tell({"type": "knocking"})
            return
        await place.socket.tell(states.seen_by(person))
        if not was_admitted:
            for line in self._chat:
                await place.socket.tell(replace(line, earlier=True))

    async def _explain_absence(self, place: Place, table: Table) -> None:
        """Where no reason is found, the socket was only taken for lost, and will be joined again."""
        person = table.with_peer(place.peer)
        if person and person.tab != place.arrival.tab:
            await self.dismiss(place, "replaced")
        elif person and person.link:
            # The same tab has a newer socket.
            self.discard(place.id)
            await place.socket.close(RECONNECT)
        elif table.closed_at_version > place.joined_at_version:
            await self.dismiss(place, "closed")
        elif place.peer in table.removed:
            await self.dismiss(place, "removed")
        else:
            place.admitted = None

    async def dismiss(self, place: Place, reason: str) -> None:
        self.discard(place.id)
        await place.socket.tell({"type": reason})

    def keep_chat(self, stored: list[chat.Line]) -> None:
        self._chat = [line for line in self._chat if line in stored]

    async def add_chat(self, lines: list[chat.Line], count: int) -> None:
        self._chat = [*self._chat, *lines][-chat.LINES_KEPT :]
        self.chat_count = max([count, *(line.id for line in lines)])
        for place in self:
            if place.admitted:
                for line in lines:
                    await place.socket.tell(line)
