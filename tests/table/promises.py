"""What must hold across every single step, checked from outside with a memory of its own."""

from collections import Counter
from contextlib import suppress

from msgspec import Raw

from game.consumers import talk
from game.consumers.audience import Attendee, Audience
from game.engine.scoring import points
from game.players.arriving import Joining
from game.protocol.incoming import Join
from game.protocol.outgoing import ChatLine, Knocking
from game.store.chat import Line
from game.table import commands as c
from game.table.door import entry
from game.table.machine import advance
from game.table.play import appearances
from game.table.play.finished import FinishedRound, replay
from tests.support.sitting import Sitting


def inside(table):
    return {person.link.socket: person for person in entry.inside(table) if person.link}


def ways_in(person):
    return {person.player, person.device} if person.is_tv else {person.player}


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
        """Players and TVs' devices that were inside, or were invited, since the table was last locked."""
        self.holders, self.forgotten = {}, set()
        self.audience, self.heard = Audience(), []
        self.knocked_at = {}
        """By socket and peer, the last version at which it was told to wait."""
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
        self._check_growth(before, self.finished[results:])

    def _check_growth(self, before, finished):
        """Seats are added only at a deal, on the mean. Each round replays with its own seats."""
        game, was = self.table.game, before.game
        if game and was and game.id == was.id and len(game.totals) != len(was.totals):
            seats = len(was.totals)
            assert (game.round_number, game.lead) == (was.round_number + 1, was.lead + 1)
            assert game.totals[:seats] == was.totals
            assert all(abs(total - sum(was.totals) / seats) <= 0.5 for total in game.totals[seats:])
            assert all(
                self.table.in_seat(seat).peer in was.promised for seat in range(seats, len(game.totals))
            )
            self.checked["new seat"] += 1
        for each in finished:
            if isinstance(each, FinishedRound):
                *_, end = replay(each.options, each.deal, each.lead, each.moves)
                assert tuple(points(each.options, holding.cards) for holding in end.holdings) == each.points
                if each.starts:
                    self.checked["latecomer's round"] += 1
            else:
                for result in each.seats:
                    held = {
                        at[1]
                        for at, who in self.holders.items()
                        if (at[0], who) == (each.game_id, result.player)
                    }
                    assert len(result.own_rounds) == len(held)

    def _check_door(self, before, settled, command):
        table = self.table
        request = command.request if isinstance(command, c.Asked) else None
        on_hosts_word = isinstance(request, c.Admit | c.GiveSeat)
        if isinstance(command, c.Invite):
            self.trusted.add(command.player)
        if isinstance(command, c.Merge) and command.player in self.trusted:
            self.trusted.add(command.into.player)
        # Whoever arrives comes first, since a TV on another of their devices may follow them in.
        arriving = command.link.socket if isinstance(command, c.Arrive) else None
        for socket, person in sorted(inside(table).items(), key=lambda pair: pair[0] != arriving):
            if socket in inside(before):
                continue
            knocker, was_inside = (
                before.on_socket(socket),
                before.with_peer(person.peer) in entry.inside(before),
            )
            # A knocker who turns out to be someone inside reads what that person could.
            if knocker and not was_inside:
                assert not entry.may_read(table, person, before.version)
                self.checked["chat"] += 1
            if on_hosts_word:
                assert command.socket in inside(before)
                assert isinstance(request, c.GiveSeat) or before.acting_host().link.socket == command.socket
            elif not was_inside:
                is_own_code = person.player in table.regulars and table.door.locked_by not in table.regulars
                assert not table.door.locked or is_own_code or not ways_in(person).isdisjoint(self.trusted)
                assert person.player not in [removal.player for removal in table.door.removals]
            self.trusted |= {person.player, *person.devices}
        if any(person.knocking for person in table.people):
            self.checked["kept out"] += 1

        is_regular = isinstance(command, c.Arrive) and command.profile.player in before.regulars
        was_shut = before.door.locked or before.door.removals
        if was_shut and not (table.door.locked or table.door.removals) and not (request or is_regular):
            assert (
                not entry.is_in_use(settled) or self.now >= before.door.left_at + entry.LAPSES_AFTER_SECONDS
            )
        if not entry.is_in_use(settled) and entry.is_in_use(table):
            assert not any(entry.may_read(table, person, before.version) for person in table.people)

        if table.door.locked and not before.door.locked:
            self.trusted = {invitee.player for invitee in table.door.invited}
        self.trusted.update(
            *({person.player, *person.devices} for person in entry.inside(table)),
            (each.player for each in table.door.invited),
        )

    def _check_what_is_sent(self, command):
        """Has the real audience show this version, and a line written at it."""
        table = self.table
        if isinstance(command, c.Arrive):
            self.audience.add(
                Attendee(
                    Ear(self.heard, command.link.socket),
                    Joining(None, Join(tab=command.tab), command.link, ""),
                )
            )
        self.heard.clear()
        run(self.audience.show(table, []))
        run(self.audience.add_chat(table, [Line(table.version, "", "", "", table.version)], table.version))
        for socket, frame in self.heard:
            if isinstance(frame, Raw | ChatLine):
                assert socket in inside(table)
            if isinstance(frame, ChatLine):
                assert frame.id >= max(
                    self.knocked_at.get((socket, table.on_socket(socket).peer), 0) + 1, table.door.chat_from
                )
        for attendee in self.audience:
            if isinstance(attendee.told, Knocking):
                self.knocked_at[attendee.id, attendee.peer] = table.version
            elif not table.on_socket(attendee.id):
                self.audience.discard(attendee.id)
        for person in table.people:
            link = talk.connection_of(table, person.peer)
            assert link is None or link.socket in inside(table)

    def _check_reconnect(self, before, settled, command):
        is_reconnect = isinstance(command, c.Arrive) and command.resume
        person = is_reconnect and self.table.on_socket(command.link.socket)
        was = person and before.with_peer(person.peer)
        if not person or seating(before) != seating(settled):
            return
        assert seating(self.table)[0] == seating(before)[0]
        assert person.lent == bool(was and was.lent)
        assert not before.door.closed
        self.checked["reconnect"] += 1

    def _check_names(self, command, finished):
        game = self.table.game
        for round in finished:
            if isinstance(round, FinishedRound):
                for each in round.appearances:
                    self.holders[round.game_id, round.number, each.seat] = each.player or each.robot
        if isinstance(command, c.Merge):
            self.holders = {
                at: command.into.player if who == command.player else who for at, who in self.holders.items()
            }
        if isinstance(command, c.Merge) and command.player in self.forgotten:
            self.forgotten.add(command.into.player)
        if isinstance(command, c.ForgetName):
            self.forgotten.add(command.player)
        for (game_id, number, seat), who in self.holders.items():
            if game and game.id == game_id:
                holder = appearances.holder(self.table, seat, number)
                assert (holder.player or holder.robot) == who
                assert holder.robot or appearances.face(self.table, who) or who in self.forgotten
                if isinstance(command, c.ForgetName) and who == command.player:
                    assert appearances.face(self.table, who) is None
