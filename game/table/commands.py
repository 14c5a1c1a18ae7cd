"""What can be asked of a table: by a person, in the protocol's own words, or by the server."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.engine.moves import Flip, Move, PickUp, Play, Tagged

from .people import Device, Link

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


class MakeMember(Tagged, frozen=True, tag="make_member"):
    peer: ShortText


Request = (
    Configure | Start | PlayCards | TurnOver | TakePile | Ready | EndGame | PlayAgain | Leave | Sit
    | Pause | Nudge | Lend | Back | Lock | Admit | Remove | MakeHost | GiveSeat | Claim | RefuseClaim
    | LastRound | Keep | MakeMember
)  # fmt: skip


class Asked(Struct, frozen=True):
    """A request from whoever is on this socket."""

    socket: str
    request: Request


class Arrive(Struct, frozen=True):
    link: Link
    tab: str
    browser: str
    user_id: int | None
    name: str
    """Empty keeps the name that they have here."""
    avatar: str
    name_has_account: bool = False
    resume: bool = False
    watch: bool = False
    ask: bool = False
    """The page can ask "Is one of these you?" before it takes a seat."""
    token: str = ""
    """The hash of a move link's token."""
    organises: bool = False

    @property
    def keys(self) -> set[str]:
        return Device(self.browser, self.user_id).keys


class HeardOfClosing(Struct, frozen=True):
    """This visitor has now been told that the table was closed, and may open it afresh."""

    arrival: Arrive


class MakeMoveLink(Struct, frozen=True):
    socket: str
    token: str
    """Its hash."""


class Drop(Struct, frozen=True):
    """This socket has been gone since then."""

    socket: str
    since: float
    cut_off: bool = False
    """By the server's own trouble."""


class DropProcesses(Struct, frozen=True):
    """These processes, and so their sockets, have been gone since then."""

    since: dict[str, float]


class RobotMove(Struct, frozen=True):
    move: int
    action: Move
    game: int
    """Ending a game and starting another is not a move, so `move` alone would not show it."""


class Tick(Struct, frozen=True):
    """Only lets time pass."""


class Invite(Struct, frozen=True):
    """Lets an account past the lock, if the one who invites is seated."""

    user_id: int
    by_user_id: int


class Uninvite(Struct, frozen=True):
    user_id: int
    by_user_id: int


class Evict(Struct, frozen=True):
    """Takes an account off the table."""

    user_id: int
    why: Literal["banned", "deleted"] = "deleted"


class ForgetDevices(Struct, frozen=True):
    """The account has a new password, so the browsers that came by its move links are out."""

    user_id: int


class Close(Struct, frozen=True):
    """An admin sends everyone away, and the game in play is thrown out."""


class ReviseMember(Struct, frozen=True):
    member: str
    name: str
    organises: bool


class SendMemberOut(Struct, frozen=True):
    member: str
    why: Literal["switched", "new_link", "gone", "erased"]


class MergeMembers(Struct, frozen=True):
    member: str
    into: str


class RenameKept(Struct, frozen=True):
    name: str | None
    """None ends the keeping."""
    browsers: dict[str, str] = {}
    """With None: the member that each browser was, so that it keeps their seat."""


MembersChanged = ReviseMember | SendMemberOut | MergeMembers | RenameKept

Command = (
    Asked | Arrive | HeardOfClosing | MakeMoveLink | Drop | DropProcesses | RobotMove | Tick
    | Invite | Uninvite | Evict | ForgetDevices | Close | MembersChanged
)  # fmt: skip
