"""What can be asked of a table: by a person, in the protocol's own words, or by the server."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from game.engine.moves import Flip, Move, PickUp, Play, Tagged

from .people import Connection, DeviceId, Farewell, PlayerId, Profile

Counter = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Slot = Annotated[int, Meta(ge=0, le=3)]
CardName = Annotated[str, Meta(pattern=r"\A([A2-9TJQK][CDHS]|XX)\Z")]
ShortText = Annotated[str, Meta(max_length=128)]


class Configure(Tagged, frozen=True, tag="configure"):
    preset: str | None = None
    options: dict[str, Any] | None = None


class Start(Tagged, frozen=True, tag="start"):
    pass


class PlayCards(Tagged, frozen=True, tag="play"):
    move: Counter
    hand: tuple[CardName, ...] = ()
    table: tuple[Slot, ...] = ()

    @property
    def action(self) -> Move:
        return Play(self.hand, self.table)


class TurnOver(Tagged, frozen=True, tag="flip"):
    move: Counter
    slot: Slot

    @property
    def action(self) -> Move:
        return Flip(self.slot)


class TakePile(Tagged, frozen=True, tag="pick_up"):
    move: Counter

    @property
    def action(self) -> Move:
        return PickUp()


class Ready(Tagged, frozen=True, tag="ready"):
    round: Counter


class EndGame(Tagged, frozen=True, tag="end_game"):
    game: Counter


class LastRound(Tagged, frozen=True, tag="last_round"):
    game: Counter
    on: bool


class PlayAgain(Tagged, frozen=True, tag="play_again"):
    game: Counter


class Leave(Tagged, frozen=True, tag="leave"):
    pass


class Sit(Tagged, frozen=True, tag="sit"):
    pass


class SitOut(Tagged, frozen=True, tag="sit_out"):
    pass


class AddSeat(Tagged, frozen=True, tag="add_seat"):
    peer: ShortText


class Pause(Tagged, frozen=True, tag="pause"):
    on: bool


class Nudge(Tagged, frozen=True, tag="nudge"):
    pass


class Lend(Tagged, frozen=True, tag="lend"):
    seat: Counter


class Back(Tagged, frozen=True, tag="back"):
    pass


class Lock(Tagged, frozen=True, tag="lock"):
    on: bool


class Admit(Tagged, frozen=True, tag="admit"):
    peer: ShortText
    member: ShortText | None = field(default=None, name="as")
    """The member that the newcomer is said to be. The consumer turns such a request into `Recognise`."""


class Remove(Tagged, frozen=True, tag="remove"):
    peer: ShortText


class MakeHost(Tagged, frozen=True, tag="make_host"):
    peer: ShortText


class GiveSeat(Tagged, frozen=True, tag="give_seat"):
    seat: Counter
    peer: ShortText


class Claim(Tagged, frozen=True, tag="claim"):
    seat: Counter | None


class RefuseClaim(Tagged, frozen=True, tag="refuse_claim"):
    peer: ShortText


class Keep(Tagged, frozen=True, tag="keep"):
    name: str
    zone: ShortText = ""


class MakeMember(Tagged, frozen=True, tag="make_member"):
    peer: ShortText


Request = (
    Configure | Start | PlayCards | TurnOver | TakePile | Ready | EndGame | PlayAgain | Leave | Sit
    | Pause | Nudge | Lend | Back | Lock | Admit | Remove | MakeHost | GiveSeat | Claim | RefuseClaim
    | LastRound | Keep | MakeMember | SitOut | AddSeat
)  # fmt: skip


class Asked(Struct, frozen=True):
    """A request from whoever is on this socket."""

    socket: str
    request: Request


class Arrive(Struct, frozen=True):
    """Somebody joins. The caller has checked that the device may be that player.

    Fields that are not explained here are explained in `Person`.
    """

    link: Connection
    tab: str
    device: DeviceId
    profile: Profile
    is_signed_in: bool = False
    tv_name: str | None = None
    resume: bool = False
    ask: bool = False
    """The page can ask "Is one of these you?" before it takes a seat."""
    for_robots: bool = False
    """They pressed Play robots now."""
    gives_up: PlayerId | None = None
    """Another player of this device, who has agreed to leave."""
    beside: PlayerId | None = None
    may_open: bool = True
    address: str = ""
    blocked_by: tuple[PlayerId, ...] = ()
    namesake: PlayerId | None = None


class HeardOfClosing(Struct, frozen=True):
    """This person has now been told that the table was closed, and may open it again."""

    arrival: Arrive


class Drop(Struct, frozen=True):
    """A socket was lost at the time `since`."""

    socket: str
    since: float
    cut_off: bool = False
    """True if the server caused the loss, by stopping or by a database failure."""


class DropProcesses(Struct, frozen=True):
    """These processes have died, with their sockets. `since` gives the time for each."""

    since: dict[str, float]


class RobotMove(Struct, frozen=True):
    move: int
    action: Move
    game: int
    """Ending a game and starting another is not a move, so `move` alone would not show it."""


class Tick(Struct, frozen=True):
    """Does nothing itself, so that `advance` only applies the deadlines that have passed."""


class Invite(Struct, frozen=True):
    """Lets a friend past the lock, if the one who invites is seated."""

    player: PlayerId
    by: PlayerId


class Uninvite(Struct, frozen=True):
    player: PlayerId
    by: PlayerId


class Close(Struct, frozen=True):
    """An admin sends everyone away, and the game in play is thrown out."""


class RenameKept(Struct, frozen=True):
    name: str | None
    """With None, the table stops being kept."""


class Describe(Struct, frozen=True):
    """A player has a new name, avatar or role."""

    profile: Profile


class Recognise(Struct, frozen=True):
    """An organiser says that a newcomer is this member. `socket` is None if they said so on the home page."""

    socket: str | None
    peer: str
    member: Profile


class Merge(Struct, frozen=True):
    """Everything that `player` has at this table now belongs to `into`."""

    player: PlayerId
    into: Profile


class SendOut(Struct, frozen=True):
    """Takes a player and their TVs off the table."""

    player: PlayerId
    farewell: Farewell
    devices: tuple[DeviceId, ...] = ()
    """For a removal, the devices that could be this player."""


class ForgetName(Struct, frozen=True):
    """Follows `SendOut`. Wherever the player is still shown, it is as "A former player"."""

    player: PlayerId


class EndPasses(Struct, frozen=True):
    """The player's passes were deleted, so pages that relied on one are disconnected. The seat is held."""

    player: PlayerId
    devices: tuple[DeviceId, ...] = ()


class SignOut(Struct, frozen=True):
    """The device has signed out, so a page that it opened as a guest, before signing in, is dropped."""

    player: PlayerId
    device: DeviceId


class FreeLobbySeat(Struct, frozen=True):
    """A shared device has switched from this player to another."""

    player: PlayerId


PlayerChanged = Describe | Recognise | Merge | SendOut | ForgetName | EndPasses | SignOut | FreeLobbySeat

Command = (
    Asked | Arrive | HeardOfClosing | Drop | DropProcesses | RobotMove | Tick
    | Invite | Uninvite | Close | RenameKept | PlayerChanged
)  # fmt: skip
