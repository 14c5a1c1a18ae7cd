"""What must hold across every single step, checked from outside with a memory of its own."""

from collections import Counter
from contextlib import suppress

from msgspec import Raw

from game.consumers import talk
from game.consumers.audience import Attendee, Audience
from game.protocol.outgoing import ChatLine, Knocking
from game.store.chat import Line
from game.table import commands as c
from game.table import door, past
from game.table.machine import advance
from game.table.people import account_key
from game.table.record import FinishedRound
from tests.support.sitting import Sitting


def inside(table):
    return {person.link.socket: person for person in door.inside(table) if person.link}


def seating(table):
    return {person.seat: person.peer for person in table.seated()}, table.robots


def run(coroutine):
    with suppress(StopIteration):
        coroutine.send(None)


class Ear:
    """Stands for a socket."""

    language = "en"

    def __init__(self, heard, id):
        self.heard, self.id = heard, id

    async def tell(self, frame):
        self.heard.append((self.id, frame))

    async def close(self, code):
        pass


class Watched(Sitting):
    def __init__(self, **options):
        self.checked = Counter()
        self.trusted = set()
        """Keys that were inside, or were invited, since the table was last locked."""
        self.names = {}
        self.audience, self.heard = Audience(), []
        self.knocked_at = {}
        """By socket, the last version at which it was told to wait."""
        super().__init__(**options)

    def apply(self, command):
        before, results = self.table, len(self.finished)
        # What time alone would have done is not this command's doing.
        settled = advance(before, c.Tick(), self.now, self.chance).table
        super().apply(command)
        self._check_door(before, settled, command)
        if self.table is not before:
            self._check_what_is_sent(command)
        self._check_reconnect(before, settled, command)
        self._check_names(command, self.finished[results:])

    def _check_door(self, before, settled, command):
        table = self.table
        request = command.request if isinstance(command, c.Asked) else None
        on_hosts_word = isinstance(request, c.Admit | c.GiveSeat)
        by_link = isinstance(command, c.Arrive) and command.token
        if isinstance(command, c.Invite):
            self.trusted.add(account_key(command.user_id))
        # Whoever arrives comes first, since a TV on another of their devices may follow them in.
        arriving = command.link.socket if isinstance(command, c.Arrive) else None
        for socket, person in sorted(inside(table).items(), key=lambda pair: pair[0] != arriving):
            if socket in inside(before) or by_link:
                continue
            knocker = before.on_socket(socket)
            if knocker:
                assert not door.may_read(table, person, before.version)
                self.checked["chat"] += 1
            if on_hosts_word:
                assert before.acting_host().link.socket == command.socket
            elif not (knocker is None and before.with_peer(person.peer) in door.inside(before)):
                keys = knocker.brings if knocker else command.keys
                assert not table.door.locked or not keys.isdisjoint(self.trusted)
                assert keys.isdisjoint(settled.door.barred)
            self.trusted |= person.keys
        if any(person.knocking for person in table.people):
            self.checked["kept out"] += 1

        was_shut = before.door.locked or before.door.barred
        if was_shut and not (table.door.locked or table.door.barred) and not (request or by_link):
            assert not door.is_in_use(settled) or self.now >= before.door.left_at + door.LAPSES_AFTER_SECONDS
        if not door.is_in_use(settled) and door.is_in_use(table):
            assert not any(door.may_read(table, person, before.version) for person in table.people)

        if table.door.locked and not before.door.locked:
            self.trusted = {invitee.key for invitee in table.door.invited}
        self.trusted.update(
            *(person.keys for person in door.inside(table)), (each.key for each in table.door.invited)
        )

    def _check_what_is_sent(self, command):
        """Has the real audience show this version, and a line written at it."""
        table = self.table
        if isinstance(command, c.Arrive):
            self.audience.add(Attendee(Ear(self.heard, command.link.socket), command))
        self.heard.clear()
        run(self.audience.show(table, []))
        run(self.audience.add_chat(table, [Line(table.version, "", "", "", table.version)], table.version))
        for socket, frame in self.heard:
            if isinstance(frame, Raw | ChatLine):
                assert socket in inside(table)
            if isinstance(frame, ChatLine):
                assert frame.id >= max(self.knocked_at.get(socket, 0) + 1, table.door.chat_from)
        for attendee in self.audience:
            if isinstance(attendee.told, Knocking):
                self.knocked_at[attendee.id] = table.version
            elif not table.on_socket(attendee.id):
                self.audience.discard(attendee.id)
        for person in table.people:
            link = talk.link_to(table, person.peer)
            assert link is None or link.socket in inside(table)

    def _check_reconnect(self, before, settled, command):
        is_reconnect = isinstance(command, c.Arrive) and command.resume and not command.token
        person = is_reconnect and self.table.on_socket(command.link.socket)
        was = person and before.with_peer(person.peer)
        if not person or (was and was.user_id != person.user_id) or seating(before) != seating(settled):
            return
        assert seating(self.table)[0] == seating(before)[0]
        assert person.lent == bool(was and was.lent)
        assert not before.door.closed
        self.checked["reconnect"] += 1

    def _check_names(self, command, finished):
        game = self.table.game
        for round in finished:
            if isinstance(round, FinishedRound):
                for seat, player in enumerate(round.players):
                    self.names[round.game_id, round.number, seat] = player
        for (game_id, number, seat), player in self.names.items():
            if game and game.id == game_id:
                credit = past.played_by(self.table, seat, number)
                assert credit.name == player.name or (credit.erased and not player.robot)
                if isinstance(command, c.Evict) and command.why == "deleted":
                    assert credit.erased or player.user_id != command.user_id
