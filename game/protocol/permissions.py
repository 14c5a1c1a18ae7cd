"""What each viewer is told that they may do, so that no page repeats a rule or a timing."""

from game.table.door import kept_table, regulars
from game.table.people import Person
from game.table.seating import claims, idling, latecomers, seats
from game.table.state import Table

from .outgoing import May


class Permissions:
    """For one version of a table. What is the same for every viewer is worked out once."""

    def __init__(self, table: Table, host: Person | None, now: float) -> None:
        self._table, self._host, self._now = table, host, now
        self._idler = idling.awaited(table)
        self._in_game, self._idle = table.in_game, now - (table.running_since or now)
        self._away = [person.seat for person in table.people if person.seat is not None and person.away]

    def of(self, person: Person) -> May:
        table, may = self._table, May()
        if person.seat is not None:
            may.move_link = True
            may.pause = self._in_game
            may.ready = table.phase == "round_over" and not person.ready
            may.play_again = table.phase == "game_over"
            if self._idler and self._idler is not person:
                may.nudge_in, may.lend_in = idling.waits(person, self._idler, self._host, self._idle)
        else:
            has_room = bool(seats.free_seats(table)) and not seats.plays_in_another_tab(table, person)
            may.sit = has_room and regulars.may_sit(table, person, self._now)
        if person is self._host:
            may.host, may.configure = True, table.phase == "lobby"
            may.end_game = self._in_game and not person.is_stranger
            may.add_seat = latecomers.candidates(table) if may.end_game else ()
            may.keep, may.organise = kept_table.may_keep(table, person), person.organises
            may.keep_with_account = kept_table.may_keep_with_account(table, person)
            may.give_seat = () if person.is_stranger else tuple(self._away)
        if self._away and (claimable := claims.claimable(table, person)):
            may.claim, may.is_asked = tuple(claimable), person.may_be_back
        return may
