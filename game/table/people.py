"""The people at a table, and those whom it remembers. Stored: see `game.store.format` before a change."""

from typing import Literal, NewType

from msgspec import Struct

PlayerId = NewType("PlayerId", str)
"""One human, on any device. It is no secret."""

DeviceId = NewType("DeviceId", str)
"""Stands for a browser. A table never works out from it who somebody is."""

Role = Literal["visitor", "member", "organiser"]
"""At a table that is not kept, everyone is a visitor."""

Standing = Literal["knocking", "watching", "in_line", "seated"]
"""Someone `in_line` watches too, but is given the next seat that opens in the lobby."""

Farewell = Literal["replaced", "given_away", "left", "removed", "closed", "banned", "deleted", "signed_out"]
"""Why a page is no longer at the table, and must not come back by itself."""


class Link(Struct, frozen=True, array_like=True):
    """A person's socket, and the server process that holds it."""

    socket: str
    process: str


class Moment(Struct, frozen=True, array_like=True):
    """How far play at a table had got."""

    game: int
    rounds: int
    """Finished ones."""
    move: int
    was_in_game: bool = False


class Profile(Struct, frozen=True, omit_defaults=True):
    """A player, as one table is told of them."""

    player: PlayerId
    name: str
    design: str = ""
    """Of their avatar. Without one it is drawn from the name."""
    has_account: bool = False
    role: Role = "visitor"
    name_is_an_accounts: bool = False
    """A guest who has it must not pass for that account."""
    is_new: bool = False
    """This player is not stored yet."""


class Person(Struct, omit_defaults=True):
    """A player who is at the table, or a TV."""

    peer: str
    profile: Profile
    """For a TV, that of its browser's player."""
    name: str = ""
    """As it is shown, which is unique among those inside."""
    tv_name: str | None = None
    """Set if they joined only to watch. One player may have many TVs, besides playing once."""
    devices: tuple[DeviceId, ...] = ()
    """The one in use comes last."""
    is_signed_in: bool = False
    """On the device in use."""
    tab: str = ""
    visit: int = 0
    link: Link | None = None
    away_since: float = 0.0
    cut_off: bool = False
    """It was the server that went away, and not they."""
    last_here: Moment | None = None
    """Set as they go away, and kept after they are back, until they have had the chance to catch up."""

    standing: Standing = "knocking"
    seat: int | None = None
    seated_at: float = 0.0
    robot_plays: Literal["no", "as_cover", "on_loan"] = "no"
    ready: bool = False

    reads_from: int = 0
    """The table's version when their knock was answered. They read no earlier chat."""
    address: str = ""
    """While they knock: stands for their network, so that one cannot take every place at the door."""
    blocked_by: tuple[PlayerId, ...] = ()
    may_open: bool = True
    """On a family-only site, a guest may only join others."""
    is_stranger: bool = False
    """They came while everyone was away, and nobody who belongs here has seen them yet."""
    may_be_back: bool = False
    """For all that the table knows, this is one of its guests on a new device."""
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
        """Never through a link, which any organiser can make."""
        return self.profile.role == "organiser" and self.is_signed_in and self.tv_name is None

    @property
    def precedence(self) -> int:
        """For hosting a kept table. The lowest comes first."""
        return 0 if self.organises else 1 if self.is_member else 2

    @property
    def knocking(self) -> bool:
        return self.standing == "knocking"

    @property
    def covered(self) -> bool:
        return self.robot_plays == "as_cover"

    @property
    def lent(self) -> bool:
        return self.robot_plays == "on_loan"

    @property
    def away(self) -> bool:
        return self.link is None or self.robot_plays == "on_loan"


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
    """Without knocking."""
    untold: bool = False
    """The table was closed while they were away."""


class Removal(Struct, frozen=True, omit_defaults=True):
    """They must knock, locked or not. So must their devices, or another name would get them back in."""

    player: PlayerId | None
    devices: tuple[DeviceId, ...]
    is_tv: bool = False
    """It then holds for those devices' TVs alone."""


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
    """By an admin, and nobody has opened it since."""
    in_use: bool = False
    """A sitting lasts for as long as somebody, not counting TVs, is inside or has a seat."""
    left_at: float = 0.0
    """When the latest of them went."""
    chat_from: int = 0
    """The version at which the latest sitting began or ended. Earlier chat is erased."""
