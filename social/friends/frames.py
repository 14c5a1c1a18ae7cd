"""The frames of the friends socket."""

from typing import Annotated

from msgspec import Meta

from game.engine.moves import Tagged
from realtime.replies import Ping, Pong


class Watch(Tagged, frozen=True, tag="watch"):
    on: bool


class Seen(Tagged, frozen=True, tag="seen"):
    id: Annotated[int, Meta(ge=0, le=2**53)]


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


FriendsRequest = Watch | Seen | Ping | Pong
FriendsNews = Changed | Invited | InviteEnded | Added
