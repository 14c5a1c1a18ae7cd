"""What each viewer is told that they may do, so that no page repeats a rule or a timing."""

from game.table.door import kept_table, regulars
from game.table.people import Person
from game.table.seating import claims, idling, latecomers, seats
from game.table.state import Table

from .outgoing import May


def permissions(table: Table, person: Person, host: Person | None, now: float) -> May:
    may = May()
    if person.seat is not None:
        may.move_link = True
        may.pause = table.in_game
        may.ready = table.phase == "round_over" and not person.ready
        may.play_again = table.phase == "game_over"
        if waits := idling.waits(table, person, host, now):
            may.nudge_in, may.lend_in = round(waits[0], 1), round(waits[1], 1)
    else:
        has_room = bool(seats.free_seats(table)) and not seats.plays_in_another_tab(table, person)
        may.sit = has_room and regulars.may_sit(table, person, now)
    if person is host:
        may.host, may.configure = True, table.phase == "lobby"
        may.end_game = table.in_game and not person.is_stranger
        may.add_seat = latecomers.candidates(table) if may.end_game else ()
        may.keep, may.organise = kept_table.may_keep(table, person), person.organises
        may.give_seat = tuple(
            p.seat for p in table.people if p.seat is not None and p.away and not person.is_stranger
        )
    if claimable := claims.claimable(table, person):
        may.claim, may.is_asked = tuple(claimable), person.may_be_back
    return may
