"""Everything that a table remembers. It is stored as it is: see `game.store.format` before changing it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.engine.moves import Cut, MoveEvent, Tagged
from game.engine.options import Options
from game.engine.round import Round
from game.robots import Level

from .people import Door, Person

Phase = Literal["lobby", "playing", "round_over", "game_over"]
Pace = Literal["slow", "normal", "fast"]
CoverAfter = Literal[8, 60] | None
"""Seconds of absence before a robot covers a seat. None waits for its person."""


class Dealt(Tagged, frozen=True, tag="deal"):
    round: int


class Nudged(Tagged, frozen=True, tag="nudge"):
    seat: int
    by: str


Event = MoveEvent | Cut | Dealt | Nudged


class Tally(Struct, frozen=True, array_like=True):
    ten_swipes: int = 0
    four_swipes: int = 0
    pick_ups: int = 0
    cards_picked_up: int = 0


class Credit(Struct, frozen=True, omit_defaults=True):
    """Who played a seat's rounds up to `until`, back to that seat's credit before. A robot has no peer."""

    seat: int
    until: int
    name: str
    avatar: str = ""
    peer: str | None = None
    user_id: int | None = None
    erased: bool = False
    """The account was deleted."""


class Placing(Struct, frozen=True):
    player: Credit
    total: int
    won: bool


class Mover(Struct, frozen=True, omit_defaults=True):
    """Who made a seat's moves, once the round had `since` of them and until that seat's next mover."""

    seat: int
    since: int
    name: str
    peer: str | None = None
    """None for a robot in a seat of its own."""
    user_id: int | None = None
    by_robot: bool = False
    """Also true of a robot that covers for the person named."""
    erased: bool = False


class Entrant(Struct, frozen=True, array_like=True):
    """A seat of a finished game, as a kept table's record has it. The figures are of their own rounds."""

    name: str
    peer: str | None
    """None for a robot, and for someone who has been erased."""
    total: int
    won: bool
    is_robot: bool = False
    member: str | None = None
    rounds: int = 0
    points: int = 0
    outs: int = 0
    worst_round: int = 0
    biggest_pick_up: int = 0


class PastGame(Struct, frozen=True, array_like=True):
    id: str
    entrants: tuple[Entrant, ...]


class Game(Struct, frozen=True):
    id: str
    round: Round
    round_number: int
    lead: int
    deal: str
    moves: str = ""
    """With `deal`, enough to replay the round: see `record`."""
    movers: tuple[Mover, ...] = ()
    """This round's. Moves made under format 1 have none."""
    tallies: dict[str, Tally] = {}
    """This round's, by person's key."""
    sheet: tuple[tuple[int, ...], ...] = ()
    finishers: tuple[str, ...] = ()
    """The keys of those who held a seat when a round ended."""
    robot_sat: bool = False
    credits: tuple[Credit, ...] = ()
    """Rounds that have none were played by whoever holds the seat now."""
    biggest_pick_ups: dict[str, int] = {}
    """By peer."""
    last_round: bool = False
    """The host has called it: the game ends when a round next does."""

    @property
    def totals(self) -> list[int]:
        return list(map(sum, zip(*self.sheet, strict=True))) or [0] * len(self.round.holdings)


class Table(Struct):
    code: str
    version: int = 0
    phase: Phase = "lobby"
    options: Options = Options()
    robot_level: Level = "standard"
    robot_pace: Pace = "normal"
    cover_after: CoverAfter = 8
    people: list[Person] = []
    robots: dict[int, str] = {}
    """Names by seat."""
    benched: dict[int, str] = {}
    """The robots that gave their seats up to people. Replaced whole, never changed in place."""
    host: str | None = None
    """The host's peer, whether they are here or not."""
    game_number: int = 0
    move: int = 0
    game: Game | None = None
    last_game: tuple[Placing, ...] = ()
    """For the lobby that follows Play again, best first."""

    running_since: float | None = None
    """When this turn or countdown began or resumed. None while the table stands still."""
    deal_after: float = 0.0
    """Seconds from `running_since` to the next deal."""
    nudged_at: float = 0.0
    paused_by: str | None = None
    waiting: bool = False

    door: Door = Door()

    kept: str | None = None
    """The name that it is kept under."""
    sitting_games: tuple[PastGame, ...] = ()
    """Those that its record would take in, if it were kept now."""
    regulars: tuple[str, ...] = ()
    """The keys of those who play at this code, which is theirs to keep until `regulars_until`."""
    regulars_until: float = 0.0

    recent: tuple[tuple[int, tuple[Event, ...]], ...] = ()
    """The last few versions' events, for a process that finds itself several changes behind."""

    def draft(self) -> "Table":
        """A copy that a step may change."""
        return replace(self, people=[replace(person) for person in self.people], robots=dict(self.robots))

    @property
    def in_game(self) -> bool:
        return self.phase in ("playing", "round_over")

    @property
    def current_game(self) -> Game:
        assert self.game, "the lobby has no game"
        return self.game

    @property
    def turn(self) -> int | None:
        return self.current_game.round.turn if self.phase == "playing" else None

    def seated(self) -> list[Person]:
        return [person for person in self.people if person.seat is not None]

    def in_seat(self, seat: int | None) -> Person | None:
        for person in self.people:
            if person.seat == seat and seat is not None:
                return person
        return None

    def with_peer(self, peer: str | None) -> Person | None:
        for person in self.people:
            if person.peer == peer:
                return person
        return None

    def on_socket(self, socket: str) -> Person | None:
        for person in self.people:
            if person.link and person.link.socket == socket:
                return person
        return None

    def other_player_like(self, person: Person) -> Person | None:
        """The player whose TV this is: one person has a seat, or waits for one, only once."""
        players = (other for other in self.people if other is not person and not other.is_tv)
        return next((p for p in players if person.is_tv and not p.keys.isdisjoint(person.every_key)), None)

    def acting_host(self) -> Person | None:
        host = self.with_peer(self.host)
        if host is None or not host.away:
            return host
        return min(
            (p for p in self.seated() if not p.away), key=lambda p: (p.precedence, p.seated_at), default=host
        )

    def processes(self) -> set[str]:
        return {person.link.process for person in self.people if person.link}

    def events_after(self, version: int) -> list[Event]:
        return [event for at, events in self.recent if at > version for event in events]
