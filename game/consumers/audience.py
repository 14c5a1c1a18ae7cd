"""The sockets that this process holds at one table, and what each is told."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.conf import settings
from msgspec.structs import replace

from game.players.arriving import Joining
from game.protocol import outgoing
from game.protocol.log import round_log
from game.protocol.states import States
from game.store import chat
from game.table.door import entry
from game.table.people import Farewell, Person, PlayerId
from game.table.state import Event, Table
from realtime.socket import RECONNECT, SIGNED_OUT, JsonSocket

FAREWELLS = {
    "replaced": outgoing.Replaced(),
    "given_away": outgoing.Replaced("given_away"),
    "left": outgoing.Left(),
    "closed": outgoing.Closed(),
    "removed": outgoing.Removed("host"),
    "banned": outgoing.Removed("banned"),
    "deleted": outgoing.Removed("deleted"),
}


async def say_farewell(socket: JsonSocket, farewell: Farewell) -> None:
    if farewell == "signed_out":
        await socket.close(SIGNED_OUT)
    else:
        await socket.tell(FAREWELLS[farewell])


@dataclass(slots=True)
class Attendee:
    """A socket at a table."""

    socket: JsonSocket
    joining: Joining
    id: str = field(init=False)
    peer: str = ""
    player: PlayerId | None = None
    told: outgoing.Knocking | bool = False
    """What the socket was last told: why it is waiting at the door, or True once it has had a state."""
    silent_since: float | None = None
    log_of: tuple[str, int] | None = None
    """The game and round whose log it has been sent."""
    is_lent: bool = False
    """Whether the seat was lent to a robot. When the loan ends the log is sent again, for catching up."""

    def __post_init__(self) -> None:
        self.id = self.joining.link.socket

    def joining_again(self) -> Joining:
        """The `join` to repeat for a socket that the table dropped but that is still open."""
        join = replace(self.joining.join, resume=True, player=self.player)
        return self.joining._replace(join=join)


class Audience:
    def __init__(self) -> None:
        self._attendees: dict[str, Attendee] = {}
        self._chat: list[chat.Line] = []
        self.chat_count = 0

    def __iter__(self) -> Iterator[Attendee]:
        return iter(list(self._attendees.values()))

    def __len__(self) -> int:
        return len(self._attendees)

    def get(self, socket_id: str) -> Attendee | None:
        return self._attendees.get(socket_id)

    def add(self, attendee: Attendee) -> None:
        self._attendees[attendee.id] = attendee

    def discard(self, socket_id: str) -> None:
        self._attendees.pop(socket_id, None)

    async def show(self, table: Table, events: list[Event], only: Attendee | None = None) -> None:
        if self._chat and self._chat[0].version < table.door.chat_from:
            self._chat = [line for line in self._chat if line.version >= table.door.chat_from]
        states = States(table, events, time.time(), settings.SWIPE_BUILD)
        people = {person.link.socket: person for person in table.people if person.link}
        this_round = (table.game.id, table.game.round_number) if table.game else None
        log = None
        for attendee in [only] if only else self:
            person = people.get(attendee.id)
            if person is None:
                await self._explain_absence(attendee, table)
                continue
            if attendee.peer != person.peer:
                # The page has become another player, who has a log and chat to catch up on.
                attendee.peer, attendee.told = person.peer, False
            attendee.player = person.profile.player
            if person.knocking:
                await self._keep_waiting(attendee, person, table)
                continue
            await attendee.socket.tell(states.seen_by(person, attendee.socket.language))
            is_back, attendee.is_lent = attendee.is_lent and not person.lent, person.lent
            if this_round and (attendee.log_of != this_round or is_back or attendee.told is not True):
                attendee.log_of, log = this_round, log or round_log(table)
                await attendee.socket.tell(log)
            if attendee.told is not True:
                attendee.told = True
                await _show_chat(attendee, person, table, self._chat, earlier=True)

    def resend_log(self) -> None:
        for attendee in self:
            attendee.log_of = None

    async def _keep_waiting(self, attendee: Attendee, person: Person, table: Table) -> None:
        host = table.acting_host()
        news = outgoing.Knocking(entry.obstacle(table, person) or "full", bool(host and host.link))
        if attendee.told != news:
            attendee.told = news
            await attendee.socket.tell(news)

    async def _explain_absence(self, attendee: Attendee, table: Table) -> None:
        """Tells a socket why it is no longer at the table. If there is no reason, it will be joined again."""
        person = table.with_peer(attendee.peer)
        farewell = next((gone.farewell for gone in table.door.gone if gone.peer == attendee.peer), None)
        if person and person.tab != attendee.joining.join.tab:
            await self.dismiss(attendee, "replaced")
        elif person and person.link:
            # The same tab has a newer socket.
            self.discard(attendee.id)
            await attendee.socket.close(RECONNECT)
        elif farewell:
            await self.dismiss(attendee, farewell)
        else:
            attendee.told = False

    async def dismiss(self, attendee: Attendee, farewell: Farewell) -> None:
        self.discard(attendee.id)
        await say_farewell(attendee.socket, farewell)

    def keep_chat(self, stored: list[chat.Line]) -> None:
        self._chat = stored

    async def add_chat(self, table: Table, lines: list[chat.Line], count: int) -> None:
        self._chat = [*self._chat, *lines][-chat.LINES_KEPT :]
        self.chat_count = count
        for attendee in self:
            if attendee.told is True and (person := table.on_socket(attendee.id)):
                await _show_chat(attendee, person, table, lines, earlier=False)


async def _show_chat(
    attendee: Attendee, reader: Person, table: Table, lines: list[chat.Line], *, earlier: bool
) -> None:
    for line in lines:
        if entry.may_read(table, reader, line.version):
            is_own = line.player == reader.player and not (reader.is_tv or table.with_peer(line.peer))
            peer = reader.peer if is_own else line.peer
            await attendee.socket.tell(outgoing.ChatLine(line.number, line.name, peer, line.text, earlier))
