"""Where play stood when someone went away, so that they can be told what they missed on any device."""

from game.table.people import Moment
from game.table.state import Table


def note_changes(before: Table, after: Table) -> None:
    for person in after.seated():
        person.is_long_gone &= person.link is None
        was = before.with_peer(person.peer)
        if was is None or was.seat is None:
            person.last_here = None
        elif person.away and not was.away:
            rounds = len(before.game.sheet) if before.game else 0
            person.last_here = Moment(before.game_number, rounds, before.move, before.in_game)
        elif not was.away and person.link != was.link:
            # The page that this one replaces has already shown what they missed.
            person.last_here = None
