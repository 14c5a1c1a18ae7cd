"""One step in the making: the draft that it changes, and what it has to report."""

from random import Random

from msgspec import Struct

from .record import Finished
from .state import Event, Table


class Step(Struct):
    table: Table
    now: float
    chance: Random
    events: list[Event] = []
    finished: list[Finished] = []
