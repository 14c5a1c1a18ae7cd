"""A step: the copy of the table that a command changes, and the rows that must be stored with it."""

from random import Random

from msgspec import Struct

from .people import DeviceId, Person, PlayerId, Profile
from .play.finished import Finished
from .state import Event, Table


class Borrowing(Struct, frozen=True):
    """A device may be this player for the rest of the sitting."""

    device: DeviceId
    player: PlayerId
    peer: str
    name: str
    earlier_peer: str | None
    """The peer that the browser had until now. Its chat lines move to this player."""


class Step(Struct):
    table: Table
    now: float
    chance: Random
    events: list[Event] = []
    finished: list[Finished] = []
    new_players: list[tuple[Profile, DeviceId]] = []
    borrowings: list[Borrowing] = []
    kept_by: Person | None = None
    """The organiser who has just kept the table, or made new members."""
    kept_in: str = ""
    """The time zone of the browser that has just kept the table."""
    new_members: list[Person] = []
    for_the_record: list[str] = []
    """The ids of the games to add to the kept table's record."""
