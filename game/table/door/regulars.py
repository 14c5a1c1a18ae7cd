"""Protects a code's regular players from strangers who guess or happen to type the same code."""

from msgspec.structs import replace

from game.table.errors import NotAllowed
from game.table.people import Person
from game.table.seating import seats
from game.table.state import Table
from game.table.step import Step

from . import entry

MOST_REGULARS = 24
REGULAR_FOR_SECONDS = 30 * 24 * 3600


def note_start(step: Step) -> None:
    """Makes a new game's players regulars, unless the code has regulars and none of them is playing."""
    table = step.table
    playing = [person.player for person in table.seated()]
    for person in table.people:
        person.is_stranger = False
    if table.regulars and set(playing).isdisjoint(table.regulars):
        table.game = replace(table.current_game, by_strangers=True)
    elif table.kept is None:
        table.regulars = (*(each for each in table.regulars if each not in playing), *playing)[
            -MOST_REGULARS:
        ]
        table.regulars_until = step.now + REGULAR_FOR_SECONDS


def is_shut_out(table: Table, person: Person) -> bool:
    """Whether this is a regular who finds that strangers have locked the table or started a game."""
    if person.is_tv or person.player not in table.regulars:
        return False
    if any(other.player in table.regulars for other in entry.inside(table) if not other.is_tv):
        return False
    return _is_locked_by_stranger(table) or (table.in_game and table.current_game.by_strangers)


def is_abandoned(table: Table) -> bool:
    """Whether strangers have left the table locked or full, and are all away. Otherwise the regular just
    joins.
    """
    is_in_the_way = _is_locked_by_stranger(table) or not seats.free_seats(table)
    return is_in_the_way and not any(person.link for person in table.seated())


def _is_locked_by_stranger(table: Table) -> bool:
    return table.door.locked and table.door.locked_by not in table.regulars


def note_arrival(table: Table, newcomer: Person) -> None:
    seated = table.seated()
    is_known = newcomer.is_member or newcomer.player in table.regulars or entry.is_expected(table, newcomer)
    # A stranger's second tab or TV is inside only because the first is.
    is_known &= not any(
        other.is_stranger and (other.player == newcomer.player or other.device == newcomer.device)
        for other in table.people
    )
    newcomer.is_stranger = bool(seated) and not is_known and not _has_own_player_connected(table)


def may_sit(table: Table, person: Person, now: float) -> bool:
    """False for a stranger at a game that its players have left for another day.

    Sitting down would set it going, and robots would play their cards.
    """
    if not (person.is_stranger and table.game):
        return True
    own = (other for other in table.seated() if not other.is_stranger)
    return any(now < other.away_since + seats.KEPT_SECONDS for other in own)


def _has_own_player_connected(table: Table) -> bool:
    return any(person.link and not person.is_stranger for person in table.seated())


def settle(step: Step) -> None:
    table = step.table
    if table.regulars and step.now >= table.regulars_until:
        table.regulars = ()
    for person in table.people:
        if person.is_stranger and (
            _has_own_player_connected(table) or all(each.is_stranger for each in table.seated())
        ):
            person.is_stranger = False


def must_have_a_say(table: Table, host: Person, over: Person) -> None:
    """Refuses a stranger who, as host, tries to remove one of the table's own players or give their seat
    away.
    """
    is_outsider = host.is_stranger or (over.player in table.regulars and _is_strangers_sitting(table, host))
    if is_outsider and not (over.is_stranger or over.is_tv):
        raise NotAllowed("not_your_table", name=over.name)


def must_have_a_say_over_the_game(table: Table, host: Person) -> None:
    for person in table.seated() if host.is_stranger else ():
        must_have_a_say(table, host, over=person)


def _is_strangers_sitting(table: Table, host: Person) -> bool:
    """Whether the host is a stranger to this code. A latecomer to the regulars' own game is not one."""
    return host.player not in table.regulars and (table.game is None or table.game.by_strangers)
