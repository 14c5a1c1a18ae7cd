"""One step in the making: the draft that it changes, and what must be stored with it."""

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
    """Who the player was taken for until now. That peer's chat lines are theirs."""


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
    new_members: list[Person] = []
    for_the_record: list[str] = []
    """Games' ids."""
