"""Everything that a table remembers. It is stored as it is: see `game.store.format` before changing it."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from game.engine.moves import Cut, MoveEvent, Tagged
from game.engine.options import Options
from game.engine.round import Round
from game.robots import Level

from .people import Door, Person, PlayerId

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


class Appearance(Struct, frozen=True, array_like=True):
    """Who has a seat, from a point in a round until that seat's next appearance."""

    round: int
    since: int
    """How many moves the round had by then."""
    seat: int
    player: PlayerId | None
    robot: str = ""
    """The name of a robot in a seat of its own."""
    by_robot: bool = False
    """Also true while a robot covers for the player."""


class Face(Struct, frozen=True, array_like=True):
    """How a player is shown."""

    name: str
    design: str
    peer: str


class Placing(Struct, frozen=True):
    holder: Appearance
    total: int
    won: bool


FeatKind = Literal["pick_up", "swipe", "swipes_in_a_row"]


class Feat(Struct, frozen=True, array_like=True):
    figure: int
    by: Appearance


class LateStart(Struct, frozen=True, array_like=True):
    """How a seat began that was added during a game."""

    missed: int
    """The number of rounds played before it existed."""
    total: int


class Game(Struct, frozen=True, omit_defaults=True):
    id: str
    round: Round
    round_number: int
    lead: int
    deal: str
    moves: str = ""
    """With `deal`, this is enough to replay the round. `play.finished.write_move` gives the notation."""
    appearances: tuple[Appearance, ...] = ()
    """Every appearance in this round. For earlier rounds, only the changes in who held a seat at the end."""
    tallies: dict[PlayerId, Tally] = {}
    """Each player's counts in this round."""
    sheet: tuple[tuple[int, ...], ...] = ()
    """Each round's points by seat, with 0 for a seat that did not exist yet."""
    late: dict[int, LateStart] = {}
    promised: tuple[str, ...] = ()
    """The peers of the watchers whom the host has dealt in, until the deal that seats them."""
    robot_sat: bool = False
    by_strangers: bool = False
    """True if the code has regulars, and none of them was playing when the game started."""
    biggest_pick_ups: dict[PlayerId, int] = {}
    feats: dict[FeatKind, Feat] = {}
    swipes_in_a_row: int = 0
    """How many the seat on turn has just made."""
    last_round: bool = False
    """True if the host has called the last round, so the game ends when a round next does."""

    @property
    def totals(self) -> list[int]:
        totals = list(map(sum, zip(*self.sheet, strict=True))) or [0] * len(self.round.holdings)
        for seat, start in self.late.items():
            totals[seat] += start.total
        return totals

    def start_of(self, seat: int) -> LateStart:
        return self.late.get(seat) or LateStart(0, 0)

    def has_finished_a_round(self, seat: int) -> bool:
        return self.start_of(seat).missed < len(self.sheet)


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
    """The robots' names, by seat."""
    benched: dict[int, str] = {}
    """The robots that gave their seats up to people. Replaced whole, never changed in place."""
    host: str | None = None
    """The host's peer, whether they are here or not."""
    game_number: int = 0
    move: int = 0
    game: Game | None = None
    last_game: tuple[Placing, ...] = ()
    """The last game's results, best first, for the lobby that follows Play again."""
    departed: dict[PlayerId, Face] = {}
    """Those who have gone and are still shown. Replaced whole, never changed in place."""
    solo: PlayerId | None = None
    """Who opened it with Play robots now, until somebody joins them."""

    running_since: float | None = None
    """When this turn or countdown began or resumed. None while the table stands still."""
    deal_after: float = 0.0
    """Seconds from `running_since` to the next deal."""
    nudged_at: float = 0.0
    paused_by: PlayerId | None = None
    waiting: bool = False

    door: Door = Door()

    kept: str | None = None
    """The table's name, if it is a kept table."""
    sitting_games: tuple[str, ...] = ()
    """The ids of this sitting's games, which go into the record if the table is kept."""
    regulars: tuple[PlayerId, ...] = ()
    """Those who play at this code, which is theirs until `regulars_until`."""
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
        return self.game.round.turn if self.game and self.phase == "playing" else None

    def change_door(self, **fields: Any) -> None:
        self.door = replace(self.door, **fields)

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

    def with_player(self, player: PlayerId | None) -> Person | None:
        """A player is at a table only once, not counting their TVs."""
        for person in self.people:
            if person.profile.player == player and person.tv_name is None:
                return person
        return None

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
