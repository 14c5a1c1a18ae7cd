"""The people at a table, and those whom it remembers. Stored: see `game.store.format` before a change."""

from typing import Literal

from msgspec import Struct

Standing = Literal["knocking", "watching", "in_line", "seated"]
"""Someone `in_line` watches too, but is given the next seat that opens in the lobby."""

Farewell = Literal["replaced", "left", "removed", "closed", "banned", "deleted", "signed_out"]
"""Why a page is no longer at the table, and must not come back by itself."""


class Link(Struct, frozen=True, array_like=True):
    """A person's socket, and the server process that holds it."""

    socket: str
    process: str


class Device(Struct, frozen=True, array_like=True):
    """A browser that stands for a person, for as long as the same account, or none, is signed in there."""

    browser: str
    """A key for the browser; not its cookie."""
    user_id: int | None
    look: int = 0
    """A checksum of the name and avatar that it last brought."""

    @property
    def keys(self) -> set[str]:
        return {self.browser} if self.user_id is None else {self.browser, account_key(self.user_id)}


class MoveLink(Struct, frozen=True, array_like=True):
    token: str
    """A hash of the token, which is itself stored nowhere."""
    until: float


class Moment(Struct, frozen=True, array_like=True):
    """How far play at a table had got."""

    game: int
    rounds: int
    """Finished ones."""
    move: int


class Person(Struct, omit_defaults=True):
    peer: str
    user_id: int | None
    devices: tuple[Device, ...] = ()
    """The one last used comes last."""
    asked_name: str = ""
    name: str = ""
    avatar: str = ""
    is_tv: bool = False
    """Joined only to watch. One person may have many of these, besides being a player once."""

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

    member: str | None = None
    """Of a kept table. Their member's key is also a `browser` among their devices."""
    organises: bool = False

    move_links: tuple[MoveLink, ...] = ()
    may_be_back: bool = False
    """For all that the table knows, this is one of its guests on a new device."""
    claims: str | None = None
    """The peer whom they say they are."""
    earlier_peers: tuple[str, ...] = ()
    """Who they were taken for, before a claim or a move link."""

    @property
    def key(self) -> str:
        """Whom a game's results belong to."""
        return self.peer if self.user_id is None else account_key(self.user_id)

    @property
    def keys(self) -> set[str]:
        """What a visitor must bring to be this person: the account, or a browser that needs none."""
        browsers = {d.browser for d in self.devices if self.user_id is None or d.user_id != self.user_id}
        return browsers if self.user_id is None else {account_key(self.user_id), *browsers}

    @property
    def brings(self) -> set[str]:
        """What the door sees of the device that they are using."""
        return self.devices[-1].keys

    @property
    def every_key(self) -> set[str]:
        """With the browsers that they signed in on, so that signing out gets nobody past a removal."""
        return self.keys | {device.browser for device in self.devices}

    @property
    def precedence(self) -> int:
        """For hosting a kept table. The lowest comes first."""
        return 0 if self.organises else 1 if self.member else 2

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

    def uses(self, browser: str, user_id: int | None) -> bool:
        return any(device.browser == browser and device.user_id == user_id for device in self.devices)


def account_key(user_id: int) -> str:
    return f"u{user_id}"


MEMBER_PREFIX = "m"


def is_member_key(key: str) -> bool:
    """A member arrives under their own key, since a browser may be shared, or one of many."""
    return key.startswith(MEMBER_PREFIX)


class Gone(Struct, frozen=True, omit_defaults=True):
    """Someone who was at the table, as they were then."""

    person: Person
    farewell: Farewell | None = None
    """None if they only lost their connection, or a lobby seat by staying away."""
    may_return: bool = False
    """Without knocking."""
    untold: bool = False
    """The table was closed while they were away."""


class Invitee(Struct, frozen=True, array_like=True):
    key: str
    by_user_id: int | None
    """None for a way in that format 1 gave, since it did not say whose word that was."""
    until: float


class Door(Struct, frozen=True, omit_defaults=True):
    """All that decides who may come in and what they may read. Only `game.table.door` changes it."""

    locked: bool = False
    barred: tuple[str, ...] = ()
    """The keys of those who were removed. They must knock, locked or not."""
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
