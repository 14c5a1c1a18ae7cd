"""The frames of the friends socket."""

from typing import Annotated

from msgspec import Meta

from game.engine.moves import Tagged
from realtime.replies import Ping, Pong

InviteId = Annotated[int, Meta(ge=0, le=2**53)]


class Watch(Tagged, frozen=True, tag="watch"):
    on: bool
    shown: Annotated[str, Meta(max_length=64)] = ""


class InviteSeen(Tagged, frozen=True, tag="seen"):
    id: InviteId


class Showing(Tagged, frozen=True, tag="showing"):
    id: InviteId


class Answered(Tagged, frozen=True, tag="answered"):
    id: InviteId


class Changed(Tagged, frozen=True, tag="changed"):
    pass


class Invited(Tagged, frozen=True, tag="invite"):
    id: int
    name: str
    table: str


class InviteEnded(Tagged, frozen=True, tag="invite_ended"):
    id: int


class Added(Tagged, frozen=True, tag="added"):
    name: str
    mutual: bool


FriendsRequest = Watch | InviteSeen | Showing | Answered | Ping | Pong
FriendsNews = Changed | Invited | InviteEnded | Added
