"""What each process does on a timer for the tables that it holds."""

import time
from collections import defaultdict
from contextlib import suppress

from game.players import passes
from game.store import tables
from game.table import clock_steps
from realtime import bus, database, process, tasks

from .table import TableConsumer, open_tables


@bus.on(tables.CHANGED)
def _changed(notice: bus.Notice) -> None:
    if consumer := open_tables.get(notice["code"]):
        tasks.spawn(consumer.catch_up())


@tasks.every(2)
async def sweep_tables() -> None:
    """Finds the changes whose notices were lost, the seats of dead processes, and a clock set back."""
    if not open_tables:
        return
    held = {code: consumer.table for code, consumer in open_tables.items()}
    stored = await database.run(tables.progress, list(held))
    suspects: dict[str, set[str]] = defaultdict(set)
    behind = set()
    async for codes in tasks.in_slices(held):
        for code in codes:
            if consumer := open_tables.get(code):
                version, chat_count = stored.get(code, (0, 0))
                # A lower version than before the query means that the table was pruned or restored.
                in_step = held[code].version <= version <= consumer.table.version
                if not in_step or chat_count > consumer.audience.chat_count:
                    behind.add(code)
                if clock_steps.is_ahead(consumer.table, time.time()):
                    consumer.check_soon()
                for other in consumer.table.processes() - {bus.PROCESS_ID}:
                    suspects[other].add(code)
    dead = await database.run(process.dead_among, set(suspects)) if suspects else {}
    for code in behind.union(*(suspects[other] for other in dead)):
        if consumer := open_tables.get(code):
            tasks.spawn(_reload_and_drop_dead(consumer))


async def _reload_and_drop_dead(consumer: TableConsumer) -> None:
    with suppress(database.Unavailable):
        async with consumer.holding():
            await consumer.reload()
            await consumer.drop_dead_processes()


@tasks.every(3600)
async def prune_tables() -> None:
    while await database.run(tables.prune):
        pass
    await database.run(passes.prune)
