"""Who sits where, under what name, and who hosts."""

from msgspec.structs import replace

from .names import ROBOT_NAMES, likeness, unique_name
from .state import Person, Table
from .step import Step


def free_seats(table: Table) -> list[int]:
    """Empty seats and robots' own. A seat that a robot only covers is still its person's."""
    taken = {person.seat for person in table.people}
    return [seat for seat in range(table.options.players) if seat not in taken]


def sit_down(step: Step, person: Person) -> bool:
    """Gives `person` a free seat with its cards and score, if there is one."""
    table = step.table
    free = free_seats(table)
    if table.phase == "game_over":
        # A latecomer should not be cheered for a robot's win.
        totals = table.current_game.totals
        free.sort(key=lambda seat: -totals[seat])
    if free:
        put_in_seat(step, person, free[0])
    return bool(free)


def put_in_seat(step: Step, person: Person, seat: int) -> None:
    table = step.table
    table.robots.pop(seat, None)
    person.seat, person.seated_at, person.watch_only = seat, step.now, False
    table.host = table.host or person.peer
    restart_turn(step, seat)


def stand_up(step: Step, person: Person) -> None:
    """Outside the lobby a robot takes the seat. Hosting passes on for good."""
    table, seat = step.table, person.seat
    if seat is None:
        return
    person.seat, person.ready, person.lent, person.covered = None, False, False, False
    if table.phase != "lobby":
        seat_robot(step, seat)
    if table.host == person.peer:
        heir = min(table.seated(), key=lambda other: (other.away, other.seated_at), default=None)
        table.host = heir.peer if heir else None


def send_away(step: Step, person: Person) -> None:
    stand_up(step, person)
    step.table.people = [other for other in step.table.people if other is not person]


def seat_robot(step: Step, seat: int) -> None:
    table = step.table
    table.robots[seat] = _robot_name(step)
    if table.game and table.in_game:
        table.game = replace(table.game, robot_sat=True)
    restart_turn(step, seat)


def restart_turn(step: Step, seat: int | None) -> None:
    """Someone new to the seat on turn gets the turn's whole time."""
    if seat is not None and step.table.turn == seat and step.table.running_since is not None:
        step.table.running_since = step.now


def give_name(step: Step, person: Person) -> None:
    """Makes `person.asked_name` unique here. An account comes before a guest or a robot."""
    table = step.table
    others = [other for other in table.people if other is not person]
    keeping = [other for other in others if person.user_id is None or other.user_id is not None]
    person.name = unique_name(person.asked_name, (other.name for other in keeping))
    for other in others:
        if likeness(other.name) == likeness(person.name):
            other.asked_name = as_guest(other.asked_name)
            give_name(step, other)
    for seat, name in table.robots.items():
        if likeness(name) == likeness(person.name):
            table.robots[seat] = _robot_name(step)


def as_guest(name: str) -> str:
    return f"{name} (guest)"


def _robot_name(step: Step) -> str:
    used = [*step.table.robots.values(), *(person.name for person in step.table.people)]
    unused = [name for name in ROBOT_NAMES if unique_name(name, used) == name]
    return step.chance.choice(unused) if unused else unique_name(ROBOT_NAMES[0], used)
