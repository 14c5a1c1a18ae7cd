"""The `log` message: the round's moves, as the public events that everyone at the table was sent."""

from contextlib import suppress

from game.engine.errors import Refusal
from game.table.record import each_move, mover_of
from game.table.state import Mover, Table

from .outgoing import LoggedMove, RoundLog


def round_log(table: Table) -> RoundLog:
    game = table.current_game
    at_the_deal = table.move - len(game.moves.split())
    moves = []
    # An upgrade that corrects a rule in mid-round may cut the log short, but must not stop the table.
    with suppress(Refusal):
        for made, (seat, _, events, _) in enumerate(
            each_move(table.options, game.deal, game.lead, game.moves)
        ):
            mover = mover_of(game.movers, seat, made) or _holder(table, seat)
            moves.append(
                LoggedMove(
                    move=at_the_deal + made + 1,
                    seat=seat,
                    by_robot=mover.by_robot,
                    events=events,
                    name=mover.name,
                    kind="erased" if mover.erased else "person" if mover.peer else "robot",
                )
            )
    return RoundLog(moves)


def _holder(table: Table, seat: int) -> Mover:
    if person := table.in_seat(seat):
        return Mover(seat, 0, person.name, person.peer)
    return Mover(seat, 0, table.robots.get(seat, ""), by_robot=True)
