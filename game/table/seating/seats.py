"""Who sits where, under what name, and who hosts."""

from msgspec.structs import replace

from game.table.names import ROBOT_NAMES, as_guest, comparable_name, could_be_a_disguise, unique_name
from game.table.people import DeviceId, Person
from game.table.play import appearances
from game.table.state import Table
from game.table.step import Step

MOST_DEVICES = 8
# A host who has left the page for no longer than this may only be sending the link.
KEPT_SECONDS = 5 * 60
_TV, _GUEST, _ACCOUNT, _MEMBER = range(4)


def free_seats(table: Table) -> list[int]:
    """Empty seats and robots' own. A seat that a robot only covers is still its person's."""
    taken = {person.seat for person in table.people}
    return [seat for seat in range(table.options.players) if seat not in taken]


def sit_down(step: Step, person: Person) -> bool:
    """Gives `person` a free seat with its cards and score, preferring their old one.

    False if none is free.
    """
    table = step.table
    free = free_seats(table)
    if table.phase == "game_over":
        # A latecomer should not sit in the winner's place.
        totals = table.current_game.totals
        free.sort(key=lambda seat: (seat not in table.robots, -totals[seat]))
    if table.game:
        old_seats = {person.gave_up, *(gone.seat for gone in table.door.gone if gone.peer == person.peer)}
        free.sort(key=lambda seat: seat not in old_seats)
    if free:
        put_in_seat(step, person, free[0])
    return bool(free)


def put_in_seat(step: Step, person: Person, seat: int) -> None:
    table = step.table
    if robot := table.robots.pop(seat, None):
        table.benched = table.benched | {seat: robot}
    person.standing, person.seat, person.seated_at = "seated", seat, step.now
    person.gave_up = None
    if person.is_tv:
        person.tv_name = None
        note_new_player(step, person)
        give_name(step, person)
    table.host = table.host or person.peer
    restart_turn(step, seat)


def note_new_player(step: Step, person: Person) -> None:
    if person.profile.is_new:
        person.profile = replace(person.profile, is_new=False)
        step.new_players.append((person.profile, person.device))


def add_device(person: Person, device: DeviceId) -> None:
    person.devices = (*(other for other in person.devices if other != device), device)[-MOST_DEVICES:]


def plays_in_another_tab(table: Table, person: Person) -> bool:
    """Whether this is the TV of someone who has a seat, or waits for one."""
    return person.is_tv and any(
        not other.is_tv and (other.player == person.player or other.device == person.device)
        for other in table.people
    )


def leave_seat(person: Person) -> None:
    person.standing, person.seat = "in_line", None
    person.robot_plays, person.ready = "no", False


def stand_up(step: Step, person: Person) -> None:
    """Frees a person's seat, and passes hosting on if they were the host.

    A robot takes the seat during a game, unless the game is over and they finished it.
    """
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
    last = appearances.holder(table, seat, rounds)
    return table.phase == "game_over" and rounds > 0 and last is not None and last.player == person.player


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


def give_name(step: Step, person: Person) -> None:
    """Makes their name unique among those inside, renaming anyone of lower rank. A knocker renames nobody."""
    table = step.table
    if person.knocking:
        person.name = _wanted_name(person)
        return
    others = [other for other in table.people if other is not person and not other.knocking]
    ahead = [other for other in others if _rank(other) >= _rank(person)]
    wanted = _wanted_name(person)
    if _rank(person) == _GUEST and any(
        other.profile.has_account and comparable_name(other.name) == comparable_name(wanted)
        for other in ahead
    ):
        wanted = as_guest(wanted)
    person.name = unique_name(wanted, (other.name for other in ahead))
    for other in others:
        if comparable_name(other.name) == comparable_name(person.name):
            give_name(step, other)
    for seat, name in table.robots.items():
        if comparable_name(name) == comparable_name(person.name):
            table.robots[seat] = _robot_name(step, seat)


def _wanted_name(person: Person) -> str:
    name = person.tv_name or person.profile.name
    if person.is_tv:
        return as_guest(name) if could_be_a_disguise(name) else name
    is_misleading = person.profile.name_is_an_accounts or could_be_a_disguise(name)
    return as_guest(name) if _rank(person) == _GUEST and is_misleading else name


def _rank(person: Person) -> int:
    """When two people want the same name, the higher rank keeps it."""
    if person.is_tv:
        return _TV
    return _MEMBER if person.is_member else _ACCOUNT if person.profile.has_account else _GUEST


def _robot_name(step: Step, seat: int) -> str:
    """Chooses a name for a robot, preferring the robot that gave this seat up."""
    table = step.table
    used = [*table.robots.values(), *(person.name for person in table.people)]
    unused = [name for name in ROBOT_NAMES if unique_name(name, used) == name]
    if table.benched.get(seat) in unused:
        return table.benched[seat]
    unused = [name for name in unused if name not in table.benched.values()] or unused
    return step.chance.choice(unused) if unused else unique_name(ROBOT_NAMES[0], used)
