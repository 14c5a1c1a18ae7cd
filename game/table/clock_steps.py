"""A server's clock can be set back, which would leave a table waiting for times that have already passed."""

from collections.abc import Iterator

from msgspec.structs import replace

from . import door, entrants, moving
from .state import Table

# The clocks of two machines that share a table never quite agree.
LEEWAY_SECONDS = 2


def is_ahead(table: Table, now: float) -> bool:
    return max(_starts(table)) > now + LEEWAY_SECONDS


def _starts(table: Table) -> Iterator[float]:
    """When each of the table's waits began."""
    yield from (table.running_since or 0.0, table.nudged_at, table.door.left_at)
    yield table.regulars_until - entrants.REGULAR_FOR_SECONDS
    yield from (invitee.until - door.INVITE_SECONDS for invitee in table.door.invited)
    for person in table.people:
        yield person.away_since
        for link in person.move_links:
            yield link.until - moving.LINK_SECONDS


def pull_back(table: Table, now: float) -> None:
    """Whatever seems to have begun in the future begins now."""
    if not is_ahead(table, now):
        return
    if table.running_since is not None:
        table.running_since = min(table.running_since, now)
    table.nudged_at = min(table.nudged_at, now)
    table.regulars_until = min(table.regulars_until, now + entrants.REGULAR_FOR_SECONDS)
    door.pull_back(table, now)
    for person in table.people:
        person.away_since = min(person.away_since, now)
        person.move_links = tuple(
            replace(link, until=min(link.until, now + moving.LINK_SECONDS)) for link in person.move_links
        )
