"""The games that a browser's players have yet to finish."""

from datetime import datetime
from typing import NamedTuple

from accounts.identity import Identity
from game.models import Place, SavedTable
from game.store.format import FORMAT, decode
from game.table.people import PlayerId

from .who import within_reach


class UnfinishedGame(NamedTuple):
    code: str
    names: list[str]
    players: list[PlayerId]
    round: int
    changed_at: datetime


def unfinished_games(identity: Identity, most: int = 10) -> list[UnfinishedGame]:
    """Latest first."""
    seats = Place.objects.filter(within_reach(identity, table="table"), is_seat=True)
    rows = SavedTable.objects.filter(
        code__in=seats.values("table"), phase__in=("playing", "round_over"), format=FORMAT
    )
    games = []
    for row in rows.order_by("-changed_at")[:most]:
        table = decode(row.format, row.state)
        names = table.robots | {person.seat or 0: person.name for person in table.seated()}
        by_seat = [names[seat] for seat in sorted(names)]
        players = [person.player for person in table.seated()]
        games.append(
            UnfinishedGame(row.code, by_seat, players, table.current_game.round_number, row.changed_at)
        )
    return games
