"""The `log` message: the round's moves, as the public events that everyone at the table was sent."""

from contextlib import suppress

from game.engine.errors import Refusal
from game.table.play import appearances
from game.table.play.finished import each_move
from game.table.state import Appearance, Table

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
            mover = _mover(table, seat, made)
            face = appearances.face(table, mover.player) if mover.player else None
            moves.append(
                LoggedMove(
                    move=at_the_deal + made + 1,
                    seat=seat,
                    by_robot=mover.by_robot,
                    events=events,
                    name=face.name if face else mover.robot or appearances.FORMER_PLAYER,
                    kind="person" if face else "robot" if mover.robot else "erased",
                )
            )
    return RoundLog(moves)


def _mover(table: Table, seat: int, moves_before: int) -> Appearance:
    """Release 1.0.0 did not note who moved, so its moves go to whoever has the seat."""
    game = table.current_game
    for each in reversed(game.appearances):
        if (each.round, each.seat) == (game.round_number, seat) and each.since <= moves_before:
            return each
    return appearances.now_in(table, seat) or Appearance(game.round_number, 0, seat, None)
