"""Every frame that the server sends at a table. The browser's types are generated from these."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import UNSET, Struct, UnsetType, defstruct, field, structs

from game.engine.cards import Card, Cards, Rank
from game.engine.moves import MoveEvent, Tagged
from game.engine.options import Options, Preset
from game.engine.view import RankPlay
from game.robots import Level
from game.table.door.entry import Obstacle
from game.table.play.house_rules import RuleInForce
from game.table.state import CoverAfter, Event, FeatKind, Pace, Phase
from realtime.replies import ErrorFrame, Ping, Pong

from .hints import HintGiven

if TYPE_CHECKING:
    TableOptions = Struct
else:
    # Made from the engine's own, so that a new house rule is declared once.
    TableOptions = defstruct(
        "TableOptions",
        {
            **{option.name: option.type for option in structs.fields(Options) if option.name != "preset"},
            **{"decks": int, "hand_size": int},
            **{"robot_level": Level, "robot_pace": Pace, "cover_after": CoverAfter},
        }.items(),
        frozen=True,
    )


class Slot(Struct, frozen=True, gc=False):
    up: Card | None
    down: bool


class Seat(Struct, omit_defaults=True, gc=False):
    """The fields with defaults are rarely set, and are left out so that they cost a move nothing."""

    name: str
    peer: str | None
    visit: int
    avatar: str | None
    account: bool
    kind: Literal["person", "robot", "empty"]
    away: bool
    covered: bool
    lent: bool
    ready: bool
    score: int
    cards: int
    table: tuple[Slot, ...]
    start: int | UnsetType = UNSET
    missed: int | UnsetType = UNSET
    on_break: bool = False
    beside: str | None = None


class Watcher(Struct, omit_defaults=True, gc=False):
    name: str
    peer: str
    visit: int
    avatar: str
    account: bool
    wants_seat: bool
    sits_out: bool = False
    dealt_in: bool = False
    beside: str | None = None


class Knock(Watcher, kw_only=True, gc=False):
    member: str | None
    """The id of the member whose name they typed."""


class PlayedBy(Struct, gc=False):
    """Who played a seat's rounds up to `until`, where that is not whoever has the seat now."""

    seat: int
    until: int
    name: str
    avatar: str
    peer: str | None
    erased: bool


class LastPlacing(Struct, gc=False):
    name: str
    erased: bool
    total: int
    won: bool


class Result(Struct, gc=False):
    out: int | None
    left: list[Cards]
    points: tuple[int, ...]


class FeatTold(Struct, gc=False):
    kind: FeatKind
    figure: int
    name: str
    avatar: str
    erased: bool
    covered: bool
    """True if a robot made the move for this person."""


class TargetMinutes(Struct, gc=False):
    target: int
    minutes: int


class Plan(Struct, gc=False):
    """What a lobby says of the game to come."""

    changed: tuple[str, ...]
    """The names of the options that differ from the preset."""
    minutes: int
    targets: list[TargetMinutes]
    seconds_a_move: int
    """The time that the estimate allows for a person's move."""


class LastHere(Struct, gc=False):
    move: int
    rounds: int
    """How many rounds of this game had been finished."""
    game_ended: bool
    """The game that they left is over, and the table has gone on."""


class SeatClaim(Struct, gc=False):
    peer: str
    name: str
    seat: int
    member: str | None
    """The id of the member whose seat it is."""


class LegalMoves(Struct, gc=False):
    plays: tuple[RankPlay, ...]
    refusals: dict[Rank, str]
    flips: tuple[int, ...]
    pick_up: bool


class May(Struct, omit_defaults=True, gc=False):
    """What this viewer may do now. What is left out, they may not."""

    host: bool = False
    configure: bool = False
    end_game: bool = False
    """This also allows `last_round`."""
    pause: bool = False
    ready: bool = False
    play_again: bool = False
    sit: bool = False
    move_link: bool = False
    keep: bool = False
    keep_with_account: bool = False
    organise: bool = False
    """Whether they may make and remove members."""
    nudge_in: float | None = None
    lend_in: float | None = None
    claim: tuple[int, ...] = ()
    is_asked: bool = False
    """Whether the page should ask them if one of the seats in `claim` is theirs."""
    give_seat: tuple[int, ...] = ()
    add_seat: tuple[str, ...] = ()


class CommonState(Tagged, frozen=True, tag="state", gc=False):
    """The part of a `state` that everyone at the table is sent."""

    version: int
    code: str
    build: str
    phase: Phase
    preset: Preset
    deck_choice: int | Literal["by_table"] | None
    options: TableOptions
    house_rules: bool
    swipe_ranks: tuple[Rank, ...]
    host: int | None
    stand_in_for: int | None
    game: int
    game_id: str | None
    round: int
    move: int
    lead: int | None
    turn: int | None
    pile: Cards
    run: int
    cleared: int
    flipped: Card | None
    seats: list[Seat]
    events: list[Event]
    watchers: list[Watcher]
    locked: bool
    sitting: int
    paused_by: str | None
    paused_by_erased: bool
    waiting: bool
    idle: float | None
    deal_in: float | None
    sheet: tuple[tuple[int, ...], ...]
    played_by: list[PlayedBy]
    result: Result | None
    winners: list[int] | None
    feats: list[FeatTold]
    last_game: list[LastPlacing]
    last_round: bool
    plan: Plan | None
    kept: str | None
    members: list[str]
    organisers: list[str]


class OwnState(Struct, gc=False):
    """The rest of a `state`, which differs for each viewer."""

    you: int | None
    peer: str
    player: str | None
    hand: Cards
    legal: LegalMoves | None
    may: May
    last_here: LastHere | None
    claimed: int | None
    knocks: list[Knock]
    claims: list[SeatClaim]
    in_force: tuple[RuleInForce, ...]
    """The rules that the lobby lists. They differ by viewer because they are translated."""


class Knocking(Tagged, frozen=True, tag="knocking"):
    reason: Obstacle | Literal["full"]
    host_here: bool


class Replaced(Tagged, frozen=True, tag="replaced", omit_defaults=True):
    reason: Literal["given_away"] | None = None


class Left(Tagged, frozen=True, tag="left"):
    pass


class Removed(Tagged, frozen=True, tag="removed"):
    reason: Literal["host", "banned", "deleted"]


class Closed(Tagged, frozen=True, tag="closed"):
    pass


class ChatLine(Tagged, frozen=True, tag="chat"):
    id: int
    name: str
    peer: str
    text: str
    earlier: bool


class LoggedMove(Struct, gc=False):
    move: int
    seat: int
    by_robot: bool
    events: list[MoveEvent]
    name: str
    """The name of whoever had the seat then."""
    kind: Literal["person", "robot", "erased"]


class RoundLog(Tagged, frozen=True, tag="log"):
    moves: list[LoggedMove]


Reaction = Literal["laugh", "wow", "clap", "groan", "love", "hurry"]


class Reacted(Tagged, frozen=True, tag="reaction"):
    peer: str
    reaction: Reaction


class SignalRelayed(Tagged, frozen=True, tag="signal"):
    sender: str = field(name="from")
    data: dict[str, Any]


class IceServer(Struct, omit_defaults=True):
    urls: list[str]
    username: str = ""
    credential: str = ""


class IceServers(Tagged, frozen=True, tag="ice"):
    servers: list[IceServer]
    relay_only: bool
    renew_in: float | None


class MoveLinkMade(Tagged, frozen=True, tag="move_link"):
    url: str
    token: str
    qr: str
    """The URL's QR code, as a `data:` address."""
    seconds: int


OtherFrame = (
    Knocking | Replaced | Left | Removed | Closed | ChatLine | HintGiven | SignalRelayed | IceServers
    | MoveLinkMade | RoundLog | Reacted | ErrorFrame | Ping | Pong
)  # fmt: skip
"""Every frame but `state`, which is a CommonState and an OwnState in one object."""
