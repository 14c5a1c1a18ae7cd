"""The people at a table, and those whom it remembers. These are stored, so see `game.store.format` first."""

from typing import Literal, NewType

from msgspec import Struct

PlayerId = NewType("PlayerId", str)
"""Identifies one human, on any device. It is not a secret."""

DeviceId = NewType("DeviceId", str)
"""Identifies a browser. A table never uses it to work out who somebody is."""

Role = Literal["visitor", "member", "organiser"]
"""At a table that is not kept, everyone is a visitor."""

PersonStatus = Literal["knocking", "watching", "in_line", "seated"]
"""Someone `in_line` watches too, but is given the next seat that opens in the lobby."""

Farewell = Literal["replaced", "given_away", "left", "removed", "closed", "banned", "deleted", "signed_out"]
"""Why a page is no longer at the table, and must not come back by itself."""

_LENT = ("on_loan", "for_a_break")


class Connection(Struct, frozen=True, array_like=True):
    """A person's socket, and the server process that holds it."""

    socket: str
    process: str


class Moment(Struct, frozen=True, array_like=True):
    """How far play at a table had got."""

    game: int
    rounds: int
    """The number of finished rounds."""
    move: int
    was_in_game: bool = False


class Profile(Struct, frozen=True, omit_defaults=True):
    """What one table knows about a player."""

    player: PlayerId
    name: str
    design: str = ""
    """The avatar's design. If it is empty, the avatar is drawn from the name."""
    has_account: bool = False
    role: Role = "visitor"
    name_is_an_accounts: bool = False
    """True if this guest's name is also an account's, so it must be marked as a guest's."""
    is_new: bool = False
    """This player is not stored yet."""


class Person(Struct, omit_defaults=True):
    """A player who is at the table, or a TV."""

    peer: str
    profile: Profile
    """A TV has the profile of its browser's player."""
    name: str = ""
    """The name on screen, which is unique among those inside."""
    tv_name: str | None = None
    """Set only for a TV. A player may have many TVs at a table, as well as one seat."""
    devices: tuple[DeviceId, ...] = ()
    """The devices that they have used here. The current one is last."""
    is_signed_in: bool = False
    """Whether they are signed in on the current device."""
    tab: str = ""
    visit: int = 0
    link: Connection | None = None
    away_since: float = 0.0
    cut_off: bool = False
    """True if the server caused their disconnection."""
    is_long_gone: bool = False
    """True if `away_since` started afresh when they had been away for longer than a lobby seat keeps."""
    last_here: Moment | None = None
    """Where play stood when they went away. It is kept after they return, until they have caught up."""

    standing: PersonStatus = "knocking"
    seat: int | None = None
    seated_at: float = 0.0
    robot_plays: Literal["no", "as_cover", "on_loan", "for_a_break"] = "no"
    ready: bool = False
    gave_up: int | None = None
    """The seat that they gave up to just watch. They are given no other until they ask."""
    beside: PlayerId | None = None
    """The player whose page they share, as the second of a couple on one device."""

    reads_from: int = 0
    """The table's version when their knock was answered. They read no earlier chat."""
    address: str = ""
    """A hash of their address while they knock, so that one network cannot fill every place at the door."""
    blocked_by: tuple[PlayerId, ...] = ()
    may_open: bool = True
    """False for a guest on a family-only site, who may only join others, unless they are a member here."""
    is_stranger: bool = False
    """They came while everyone was away, and nobody who belongs here has seen them yet."""
    may_be_back: bool = False
    """True if this could be one of the table's guests on a new device."""
    claims: str | None = None
    """The peer whose seat they say is theirs."""
    namesake: PlayerId | None = None
    """The member whose name they typed."""

    @property
    def player(self) -> PlayerId:
        return self.profile.player

    @property
    def device(self) -> DeviceId:
        return self.devices[-1]

    @property
    def is_tv(self) -> bool:
        return self.tv_name is not None

    @property
    def is_member(self) -> bool:
        return self.profile.role != "visitor" and self.tv_name is None

    @property
    def organises(self) -> bool:
        """Whether they may act as an organiser. They must be signed in, since any organiser can make their
        link.
        """
        return self.profile.role == "organiser" and self.is_signed_in and self.tv_name is None

    @property
    def precedence(self) -> int:
        """Their rank when a host is chosen at a kept table. The lowest comes first."""
        return 0 if self.organises else 1 if self.is_member else 2

    @property
    def knocking(self) -> bool:
        return self.standing == "knocking"

    @property
    def lent(self) -> bool:
        return self.robot_plays in _LENT

    @property
    def on_break(self) -> bool:
        return self.robot_plays == "for_a_break"

    @property
    def away(self) -> bool:
        return self.link is None or self.robot_plays in _LENT


class Gone(Struct, frozen=True, omit_defaults=True):
    """Someone who was at the table."""

    peer: str
    player: PlayerId | None
    """None for a TV whose browser has no player."""
    devices: tuple[DeviceId, ...]
    tab: str = ""
    visit: int = 0
    is_tv: bool = False
    seat: int | None = None
    reads_from: int = 0
    farewell: Farewell | None = None
    """None if they only lost their connection, or a lobby seat by staying away."""
    may_return: bool = False
    """Whether they may come back without knocking."""
    untold: bool = False
    """True if the table was closed while they were away, and they have not been told yet."""
    gave_up: int | None = None
    beside: PlayerId | None = None


class Removal(Struct, frozen=True, omit_defaults=True):
    """A removed player must knock even at an unlocked table. So must their devices, under any name."""

    player: PlayerId | None
    devices: tuple[DeviceId, ...]
    is_tv: bool = False
    """If true, the removal applies only to TVs on those devices."""


class Invitee(Struct, frozen=True, array_like=True):
    player: PlayerId
    by: PlayerId
    until: float


class Door(Struct, frozen=True, omit_defaults=True):
    """All that decides who may come in and what they may read. Only `game.table.door.entry` changes it."""

    locked: bool = False
    locked_by: PlayerId | None = None
    removals: tuple[Removal, ...] = ()
    invited: tuple[Invitee, ...] = ()
    gone: tuple[Gone, ...] = ()
    closed: bool = False
    """True from when an admin closes the table until somebody opens it again."""
    in_use: bool = False
    """True during a sitting: while somebody other than a TV is inside or has a seat."""
    left_at: float = 0.0
    """When somebody last left."""
    chat_from: int = 0
    """The version at which the latest sitting began or ended. Earlier chat is erased."""
