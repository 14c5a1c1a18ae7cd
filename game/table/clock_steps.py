"""A server's clock can be set back, which would leave a table waiting for times that have already passed."""

from .door import entry, invites, regulars
from .state import Table

# The clocks of two machines that share a table never quite agree.
LEEWAY_SECONDS = 2


def is_ahead(table: Table, now: float) -> bool:
    """Whether anything that the table is waiting for started in the future."""
    starts = [person.away_since for person in table.people]
    starts += table.running_since or 0.0, table.nudged_at, table.door.left_at
    starts.append(table.regulars_until - regulars.REGULAR_FOR_SECONDS)
    for invitee in table.door.invited:
        starts.append(invitee.until - invites.INVITE_SECONDS)
    return max(starts) > now + LEEWAY_SECONDS


def pull_back(table: Table, now: float) -> None:
    """Moves any start time that lies in the future back to now."""
    if not is_ahead(table, now):
        return
    if table.running_since is not None:
        table.running_since = min(table.running_since, now)
    table.nudged_at = min(table.nudged_at, now)
    table.regulars_until = min(table.regulars_until, now + regulars.REGULAR_FOR_SECONDS)
    entry.pull_back(table, now)
    for person in table.people:
        person.away_since = min(person.away_since, now)
