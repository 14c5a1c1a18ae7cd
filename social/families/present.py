"""Who is at a kept table now."""

from game.store import tables
from game.store.format import UnknownFormat
from game.table.door import entry
from realtime import process


def who_is_there(code: str) -> list[str]:
    try:
        table = tables.load(code)
    except UnknownFormat:
        return []
    dead = process.dead_among(table.processes()) if table.processes() else {}
    return [
        person.name
        for person in entry.inside(table)
        if person.link and person.link.process not in dead and not person.is_tv
    ]
