"""One step in the making: the draft that it changes, and what it has to report."""

from random import Random

from msgspec import Struct

from .people import Person
from .record import Finished
from .state import Event, PastGame, Table


class Step(Struct):
    table: Table
    now: float
    chance: Random
    events: list[Event] = []
    finished: list[Finished] = []
    kept_by: Person | None = None
    """The organiser who has just kept the table, or made new members."""
    new_members: list[Person] = []
    for_the_record: list[PastGame] = []
