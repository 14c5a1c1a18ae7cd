"""Who sits where, under what name, and who hosts."""

from msgspec.structs import replace

from . import past
from .names import ROBOT_NAMES, TV_NAME, as_guest, likeness, unique_name
from .people import Person
from .state import Table
from .step import Step


def free_seats(table: Table) -> list[int]:
    """Empty seats and robots' own. A seat that a robot only covers is still its person's."""
    taken = {person.seat for person in table.people}
    return [seat for seat in range(table.options.players) if seat not in taken]


def sit_down(step: Step, person: Person) -> bool:
    """Gives `person` a free seat with its cards and score, if there is one: best of all, their old one."""
    table = step.table
    free = free_seats(table)
    if table.phase == "game_over":
        # A latecomer should not sit in the winner's place.
        totals = table.current_game.totals
        free.sort(key=lambda seat: (seat not in table.robots, -totals[seat]))
    if table.game:
        old_seats = {gone.person.seat for gone in table.door.gone if gone.person.peer == person.peer}
        free.sort(key=lambda seat: seat not in old_seats)
    if free:
        put_in_seat(step, person, free[0])
    return bool(free)


def put_in_seat(step: Step, person: Person, seat: int) -> None:
    table = step.table
    if robot := table.robots.pop(seat, None):
        table.benched = table.benched | {seat: robot}
    person.standing, person.seat, person.seated_at = "seated", seat, step.now
    if person.is_tv:
        person.is_tv = False
        give_name(step, person)
    table.host = table.host or person.peer
    restart_turn(step, seat)


def leave_seat(person: Person) -> None:
    person.standing, person.seat, person.move_links = "in_line", None, ()
    person.robot_plays, person.ready = "no", False


def stand_up(step: Step, person: Person) -> None:
    """A robot takes the seat in a game, but not one that they have finished. Hosting passes on for good."""
    table, seat = step.table, person.seat
    if seat is None:
        return
    needs_robot = table.game is not None and not _has_finished(table, seat, person)
    leave_seat(person)
    if needs_robot:
        seat_robot(step, seat)
    if table.host == person.peer:
        heir = min(table.seated(), key=lambda other: (other.away, other.seated_at), default=None)
        table.host = heir.peer if heir else None


def _has_finished(table: Table, seat: int, person: Person) -> bool:
    rounds = len(table.current_game.sheet)
    last = past.played_by(table, seat, rounds)
    return table.phase == "game_over" and rounds > 0 and last is not None and last.peer == person.peer


def seat_robot(step: Step, seat: int) -> None:
    table = step.table
    table.robots[seat] = _robot_name(step, seat)
    if table.game and table.in_game:
        table.game = replace(table.game, robot_sat=True)
    restart_turn(step, seat)


def restart_turn(step: Step, seat: int | None) -> None:
    """Someone new to the seat on turn gets the turn's whole time."""
    if seat is not None and step.table.turn == seat and step.table.running_since is not None:
        step.table.running_since = step.now


def sign_in(table: Table, person: Person, user_id: int) -> None:
    """The seat, and what was done in it this game, pass from the guest to the account."""
    old = person.key
    person.user_id, person.asked_name = user_id, ""
    if game := table.game:
        table.game = replace(
            game,
            tallies={person.key if key == old else key: tally for key, tally in game.tallies.items()},
            finishers=tuple(person.key if key == old else key for key in game.finishers),
        )


def give_name(step: Step, person: Person) -> None:
    """Makes `person.asked_name` unique here. An account comes before a guest or a robot, and a TV last."""
    table = step.table
    others = [other for other in table.people if other is not person]
    wanted = TV_NAME if person.is_tv and person.user_id else person.asked_name
    person.name = unique_name(wanted, (other.name for other in others if _rank(other) >= _rank(person)))
    for other in others:
        if likeness(other.name) == likeness(person.name):
            if not other.is_tv:
                other.asked_name = as_guest(other.asked_name)
            give_name(step, other)
    for seat, name in table.robots.items():
        if likeness(name) == likeness(person.name):
            table.robots[seat] = _robot_name(step, seat)


def _rank(person: Person) -> int:
    return 0 if person.is_tv else 1 if person.user_id is None else 2


def _robot_name(step: Step, seat: int) -> str:
    """The robot that gave this seat up comes back to it."""
    table = step.table
    used = [*table.robots.values(), *(person.name for person in table.people)]
    unused = [name for name in ROBOT_NAMES if unique_name(name, used) == name]
    if table.benched.get(seat) in unused:
        return table.benched[seat]
    unused = [name for name in unused if name not in table.benched.values()] or unused
    return step.chance.choice(unused) if unused else unique_name(ROBOT_NAMES[0], used)
