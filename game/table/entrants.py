"""What a table notes of its games, for the record that it has or may yet be given."""

from . import past
from .state import Entrant, PastGame, Table
from .step import Step

SITTING_GAMES_KEPT = 20
REGULARS_KEPT = 16
REGULAR_FOR_SECONDS = 30 * 24 * 3600


def note_start(step: Step) -> None:
    """Strangers who play at a code that is in use do not make it theirs."""
    table = step.table
    playing = {key for person in table.seated() for key in person.every_key}
    earlier = table.regulars if step.now < table.regulars_until else ()
    if table.kept is None and not (earlier and playing.isdisjoint(earlier)):
        table.regulars = (*(key for key in earlier if key not in playing), *sorted(playing))[-REGULARS_KEPT:]
        table.regulars_until = step.now + REGULAR_FOR_SECONDS


def note_end(table: Table, winners: list[int]) -> None:
    game = table.current_game
    entrants = tuple(_entrant(table, seat, seat in winners) for seat in range(table.options.players))
    table.sitting_games = (*table.sitting_games, PastGame(game.id, entrants))[-SITTING_GAMES_KEPT:]


def _entrant(table: Table, seat: int, won: bool) -> Entrant:
    game, person = table.current_game, table.in_seat(seat)
    if person is None:
        return Entrant(table.robots[seat], None, game.totals[seat], won, is_robot=True)
    own = [
        points
        for number, by_seat in enumerate(game.sheet, 1)
        for at, points in enumerate(by_seat)
        if (player := past.played_by(table, at, number)) and player.peer == person.peer
    ]
    return Entrant(
        person.name,
        person.peer,
        game.totals[seat],
        won,
        member=person.member,
        rounds=len(own),
        points=sum(own),
        outs=own.count(0),
        worst_round=max(own, default=0),
        biggest_pick_up=game.biggest_pick_ups.get(person.peer, 0),
    )
