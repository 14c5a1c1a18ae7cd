"""Robots and hints think off the event loop and outside their table's lock, so nothing waits for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings

from game import robots
from game.table.commands import RobotMove
from game.table.play import rounds
from game.table.state import Table

Given = TypeVar("Given")
Made = TypeVar("Made")

_robots = ThreadPoolExecutor(1, "robots")
# Hints and QR codes have their own thread, so that a flood of requests cannot slow the robots.
_hints_and_links = ThreadPoolExecutor(1, "favours")


def robot_due_at(table: Table) -> float | None:
    if table.running_since is None or not rounds.robot_is_on_turn(table):
        return None
    return float(table.running_since + settings.SWIPE_ROBOT_SECONDS[table.robot_pace])


async def robot_move(table: Table) -> RobotMove:
    level = table.robot_level if table.turn in table.robots else "standard"
    view = rounds.view_on_turn(table)
    action = await asyncio.get_running_loop().run_in_executor(_robots, robots.choose, view, level)
    return RobotMove(table.move, action, table.game_number)


async def run_in_thread(work: Callable[[Given], Made], given: Given) -> Made:
    """Runs slow work that a socket asked for, such as a hint, off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_hints_and_links, work, given)
