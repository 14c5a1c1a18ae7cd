"""Plants positions in a running server, by changing the stored table as another process would.

The server finds the change within two seconds, or at once on a join.
"""

import time

from msgspec.structs import replace

from game.engine.cards import in_order
from game.engine.round import Holding, Round
from game.store.format import FORMAT, decode, encode
from game.table.play import appearances


def stored_table(server, code):
    [(format, state)] = server.sql("SELECT format, state FROM game_savedtable WHERE code = %s", code)
    return decode(format, state)


def rig(server, code, change):
    """Calls `change` on the table, again if a move got in first. Returns the new version."""
    while True:
        table = stored_table(server, code)
        change(table)
        table.version += 1
        if server.sql(
            f"UPDATE game_savedtable SET format = {FORMAT}, version = %s, state = %s, phase = %s "
            "WHERE code = %s AND version = %s RETURNING code",
            *(table.version, encode(table), table.phase, code, table.version - 1),
        ):
            return table.version


def holding(hand="", up="", down=""):
    """Cards as text, such as holding("9H 9S", up="4H - QS", down="2C 3C 4C"). A dash is an empty slot."""

    def slots(text):
        return tuple(None if card == "-" else card for card in [*text.split(), *"----"][:4])

    return Holding(in_order(hand.split()), slots(up), slots(down))


def position(*holdings, pile="", turn=0, cleared="", sheet=None):
    """A change for `rig`, on a table whose game has started. Seats left out keep their cards."""

    def change(table):
        game = table.current_game
        every = (*holdings, *game.round.holdings[len(holdings) :])
        table.game = replace(game, round=Round(every, turn, tuple(pile.split()), tuple(cleared.split())))
        if sheet is not None:
            if sheet and not game.sheet:
                table.game = replace(table.game, appearances=appearances.with_round_end(table))
            table.game = replace(table.game, sheet=tuple(map(tuple, sheet)), round_number=len(sheet) + 1)
        table.phase, table.running_since, table.recent = "playing", time.time(), ()
        table.move += 1

    return change


def seconds_pass(seconds):
    """A change for `rig` that ages every deadline."""

    def change(table):
        if table.running_since is not None:
            table.running_since -= seconds
        table.nudged_at -= seconds
        for person in table.people:
            person.away_since -= seconds

    return change
