"""Deal them in: new seats, which a table gains between rounds."""

from msgspec.structs import replace

from game.engine import scoring
from game.engine.options import MOST_PLAYERS
from game.table import commands, guards
from game.table.answers import answers
from game.table.door import regulars
from game.table.errors import NotAllowed
from game.table.people import Person
from game.table.state import LateStart, Table
from game.table.step import Step

from . import seats


def promised(table: Table) -> list[Person]:
    """The watchers who get a seat at the next deal. Any who are not connected wait for a later one."""
    people = map(table.with_peer, table.game.promised if table.game else ())
    return [person for person in people if person and not person.knocking]


def _obstacle(table: Table, newcomers: int) -> str | None:
    """Why the table cannot have this many more seats."""
    grown = replace(table.options, players=table.options.players + newcomers)
    if grown.players > MOST_PLAYERS:
        return "no_more_seats"
    return "cards_do_not_go_round" if grown.cards_dealt > grown.cards_in_pack else None


def candidates(table: Table) -> tuple[str, ...]:
    """The peers of those whom the host could deal in."""
    watchers = [each.peer for each in table.people if each.seat is None and not (each.knocking or each.is_tv)]
    if not (watchers and table.in_game) or _obstacle(table, len(promised(table)) + 1):
        return ()
    return tuple(peer for peer in watchers if peer not in table.current_game.promised)


@answers(commands.AddSeat)
def add_seat(step: Step, person: Person, request: commands.AddSeat) -> None:
    table = step.table
    guards.must_host(table, person)
    guards.must_be_in_game(table)
    regulars.must_have_a_say_over_the_game(table, person)
    watcher, peers = guards.other_person(table, person, request.peer), table.current_game.promised
    if watcher.is_tv:
        raise NotAllowed("tv_takes_no_seat")
    if watcher.knocking or watcher.seat is not None:
        raise NotAllowed("not_a_watcher", name=watcher.name)
    if watcher.peer in peers:
        return
    if _obstacle(table, len(peers) + 1):
        # Someone who has dropped out does not keep the last place from someone who is here.
        peers = tuple(each.peer for each in promised(table))
    if code := _obstacle(table, len(peers) + 1):
        raise NotAllowed(code, most=MOST_PLAYERS)
    table.game = replace(table.current_game, promised=(*peers, watcher.peer))


def settle(table: Table) -> None:
    """A promise outlasts a lost connection, but not leaving, nor finding a seat some other way."""
    if table.game and table.game.promised:
        waiting = {person.peer for person in table.people if person.seat is None}
        waiting |= {gone.peer for gone in table.door.gone if gone.farewell is None}
        table.game = replace(table.game, promised=tuple(p for p in table.game.promised if p in waiting))


def deal_in(step: Step) -> None:
    """Adds the promised seats. Call it just before a deal, since the old round has no cards for them."""
    table, game = step.table, step.table.current_game
    if not (newcomers := promised(table)):
        return
    start = scoring.divided(sum(game.totals), len(game.totals))
    first, added = table.options.players, len(newcomers)
    table.options = replace(table.options, players=first + added)
    for seat, person in enumerate(newcomers, first):
        seats.put_in_seat(step, person, seat)
    table.game = replace(
        game,
        sheet=tuple((*points, *[0] * added) for points in game.sheet),
        late=game.late | {guards.seat_of(each): LateStart(len(game.sheet), start) for each in newcomers},
    )
    settle(table)


def seat_in_lobby(step: Step, newcomers: list[Person]) -> None:
    """Keeps the host's promise when the game ended before another deal."""
    table = step.table
    for person in newcomers:
        if not seats.free_seats(table):
            table.options = replace(table.options, players=table.options.players + 1)
        seats.sit_down(step, person)
