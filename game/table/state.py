"""Everything that a table remembers. It is stored as it is: see `game.store.format` before changing it."""

from collections.abc import Iterator
from copy import copy
from typing import Literal

from msgspec import Struct

from game.engine.moves import Cut, MoveEvent, Tagged
from game.engine.options import Options
from game.engine.round import Round
from game.robots import Level

Phase = Literal["lobby", "playing", "round_over", "game_over"]
Pace = Literal["slow", "normal", "fast"]


class Dealt(Tagged, frozen=True, tag="deal"):
    round: int


class Nudged(Tagged, frozen=True, tag="nudge"):
    seat: int
    by: str


Event = MoveEvent | Cut | Dealt | Nudged


class Link(Struct, frozen=True, array_like=True):
    """A person's socket, and the server process that holds it."""

    socket: str
    process: str


class Person(Struct):
    peer: str
    browser: str
    """A key for the browser that they came by; not its cookie."""
    user_id: int | None
    asked_name: str = ""
    name: str = ""
    avatar: str = ""
    tab: str = ""
    visit: int = 0
    link: Link | None = None
    away_since: float = 0.0
    seat: int | None = None
    seated_at: float = 0.0
    watch_only: bool = False
    knocking: bool = False
    covered: bool = False
    lent: bool = False
    ready: bool = False

    @property
    def key(self) -> str:
        """Who this is, from one visit to the next."""
        return self.browser if self.user_id is None else account_key(self.user_id)

    @property
    def away(self) -> bool:
        return self.link is None or self.lent


def account_key(user_id: int) -> str:
    return f"u{user_id}"


class Tally(Struct, frozen=True, array_like=True):
    ten_swipes: int = 0
    four_swipes: int = 0
    pick_ups: int = 0
    cards_picked_up: int = 0


class Game(Struct, frozen=True):
    id: str
    round: Round
    round_number: int
    lead: int
    deal: str
    moves: str = ""
    """With `deal`, enough to replay the round: see `record`."""
    tallies: dict[str, Tally] = {}
    """This round's, by person's key."""
    sheet: tuple[tuple[int, ...], ...] = ()
    finishers: tuple[str, ...] = ()
    """The keys of those who held a seat when a round ended."""
    robot_sat: bool = False

    @property
    def totals(self) -> list[int]:
        return [sum(points[seat] for points in self.sheet) for seat in range(len(self.round.holdings))]


class Table(Struct):
    code: str
    version: int = 0
    phase: Phase = "lobby"
    options: Options = Options()
    robot_level: Level = "standard"
    robot_pace: Pace = "normal"
    people: list[Person] = []
    robots: dict[int, str] = {}
    """Names by seat."""
    host: str | None = None
    """The host's peer, whether they are here or not."""
    game_number: int = 0
    move: int = 0
    game: Game | None = None

    running_since: float | None = None
    """When this turn or countdown began or resumed. None while the table stands still."""
    deal_after: float = 0.0
    """Seconds from `running_since` to the next deal."""
    nudged_at: float = 0.0
    paused_by: str | None = None
    waiting: bool = False

    locked: bool = False
    welcome: dict[str, float] = {}
    """By key, until when someone need not knock. Replaced whole, never changed in place."""
    barred: tuple[str, ...] = ()
    """The keys of those who must knock, locked or not."""
    removed: tuple[str, ...] = ()
    """The peers last removed, so that whichever process holds their sockets can tell them why."""
    closed_at_version: int = 0

    recent: tuple[tuple[int, tuple[Event, ...]], ...] = ()
    """The last few versions' events, for a process that finds itself several changes behind."""

    def draft(self) -> "Table":
        """A copy that a step may change."""
        draft = copy(self)
        draft.people = [copy(person) for person in self.people]
        draft.robots = dict(self.robots)
        return draft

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

    def seated(self) -> Iterator[Person]:
        return (person for person in self.people if person.seat is not None)

    def in_seat(self, seat: int | None) -> Person | None:
        return next((person for person in self.seated() if person.seat == seat), None)

    def with_peer(self, peer: str | None) -> Person | None:
        return next((person for person in self.people if person.peer == peer), None)

    def on_socket(self, socket: str) -> Person | None:
        return next((p for p in self.people if p.link and p.link.socket == socket), None)

    def acting_host(self) -> Person | None:
        host = self.with_peer(self.host)
        if host is None or not host.away:
            return host
        return min((p for p in self.seated() if not p.away), key=lambda p: p.seated_at, default=host)

    def processes(self) -> set[str]:
        return {person.link.process for person in self.people if person.link}

    def events_after(self, version: int) -> list[Event]:
        return [event for at, events in self.recent if at > version for event in events]
