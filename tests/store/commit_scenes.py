"""Run by test_commits.py. Each scene gives what its commits were told, and whose steps are on disk."""

import asyncio
import json

import django
from django.core.management import call_command
from django.db import connection
from msgspec.structs import replace

django.setup()

from game.store import commits, tables  # noqa: E402
from game.table.state import Table  # noqa: E402
from game.table.step import Step  # noqa: E402
from realtime import database  # noqa: E402

REJECT_BROKEN = {
    "sqlite": "CREATE TRIGGER reject BEFORE UPDATE ON game_savedtable WHEN old.code = 'BROKEN' "
    "BEGIN SELECT RAISE(ABORT, 'no'); END",
    "postgresql": "ALTER TABLE game_savedtable ADD CHECK (code <> 'BROKEN') NOT VALID",
}


def commit(before, mark):
    after = replace(before, version=before.version + 1, robots={0: mark})
    return asyncio.ensure_future(commits.commit(before, Step(after, 0, tables.CHANCE)))


async def new_table(code):
    await commit(Table(code), "new")
    return await database.run(tables.load, code)


async def outcome(waiting, *codes):
    answers = await asyncio.gather(*waiting, return_exceptions=True)
    return {
        "answers": [answer if isinstance(answer, bool) else type(answer).__name__ for answer in answers],
        "stored": [(await database.run(tables.load, code)).robots[0] for code in codes],
    }


async def cancelled_while_waiting():
    table = await new_table("WAITING")
    first = commit(table, "first")
    await asyncio.sleep(0)
    first.cancel()
    return await outcome([commit(table, "second")], table.code)


async def cancelled_while_writing():
    table = await new_table("WRITING")
    first = commit(table, "first")
    await asyncio.sleep(0)
    while commits._waiting:  # noqa: ASYNC110
        await asyncio.sleep(0)
    first.cancel()
    return await outcome([commit(table, "second")], table.code)


async def rivals():
    table = await new_table("RIVALS")
    return await outcome([commit(table, "first"), commit(table, "second")], table.code)


async def one_conflict():
    stale, fresh = await new_table("STALE"), await new_table("FRESH")
    await commit(stale, "first")
    return await outcome([commit(stale, "second"), commit(fresh, "second")], stale.code, fresh.code)


async def one_bug():
    broken, sound = await new_table("BROKEN"), await new_table("SOUND")
    await database.run(execute, REJECT_BROKEN[connection.vendor])
    return await outcome([commit(broken, "first"), commit(sound, "first")], broken.code, sound.code)


async def large_and_odd():
    """More than a socket takes at once, and whatever could be mistaken for a separator or a quote."""
    marks = {"LARGE": "x" * 20_000_000, "ODD": "\x1e\n\0'\"\\,{}é🂡"}
    fresh = [await new_table(code) for code in marks]
    result = await outcome([commit(table, marks[table.code]) for table in fresh], *marks)
    return result | {"stored": result["stored"] == list(marks.values())}


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


async def main():
    scenes = [cancelled_while_waiting, cancelled_while_writing, rivals, one_conflict, one_bug, large_and_odd]
    print(json.dumps({scene.__name__: await scene() for scene in scenes}))


call_command("migrate", verbosity=0)
asyncio.run(main())
