"""Just watch: giving up a seat without leaving the table."""

from game.table import commands, guards
from game.table.answers import answers
from game.table.door import entry
from game.table.people import Person
from game.table.step import Step

from . import seats


@answers(commands.SitOut)
def sit_out(step: Step, person: Person, request: commands.SitOut) -> None:
    seat = guards.seat_of(person)
    entry.must_have_room(entry.has_room_to_watch(step.table))
    seats.stand_up(step, person)
    person.standing, person.gave_up = "watching", seat
