"""Robots and hints think off the event loop, so that no other table waits for them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from game import robots
from game.engine.moves import Move
from game.engine.view import SeatView
from game.table import rounds
from game.table.commands import RobotMove
from game.table.state import Table

_threads = ThreadPoolExecutor(2, "robots")


def robot_due_at(table: Table) -> float | None:
    if table.running_since is None or not rounds.robot_is_on_turn(table):
        return None
    return float(table.running_since + settings.SWIPE_ROBOT_SECONDS[table.robot_pace])


async def robot_move(table: Table) -> RobotMove:
    level = table.robot_level if table.turn in table.robots else "standard"
    view = rounds.view_on_turn(table)
    return RobotMove(
        table.move, await asyncio.get_running_loop().run_in_executor(_threads, robots.choose, view, level)
    )


async def hint(view: SeatView) -> tuple[Move, str]:
    return await asyncio.get_running_loop().run_in_executor(_threads, robots.hint, view)
