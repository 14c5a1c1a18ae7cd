"""All that the game asks of `social`, which it may not import. The setting SWIPE_SOCIAL names who answers."""

from collections.abc import Collection
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from django.conf import settings

from accounts.identity import Identity
from game.table.people import PlayerId
from game.table.state import Table
from game.table.step import Step


class Membership(NamedTuple):
    player: PlayerId
    table: str
    table_name: str
    name: str
    """The name that the player uses at that table."""
    is_organiser: bool


class Viewpoint(NamedTuple):
    """The seat from which somebody looks back at a round."""

    seat: int
    has_played: bool = False


class Social(Protocol):
    def memberships(self, players: Collection[PlayerId]) -> list[Membership]:
        """These players' current memberships."""

    def kept_tables_of(self, player: PlayerId) -> list[str]:
        """The codes of the tables where the player is or was a member."""

    def names_at(self, code: str, players: Collection[PlayerId]) -> dict[PlayerId, str]:
        """The names at this table of those who are or were members. An erased name is empty."""

    def member_called(self, code: str, name: str) -> PlayerId | None: ...

    def member_with_link(self, code: str, token: str) -> PlayerId | None: ...

    def replace_personal_links(self, player: PlayerId) -> None: ...

    def rename_member(self, code: str, player: PlayerId, name: str) -> None:
        """Raises a Refusal."""

    def move_membership(self, code: str, old: PlayerId, new: PlayerId) -> bool:
        """Gives `old`'s membership to `new`, merging the two if needed.

        Returns whether `old` was a member.
        """

    def leave_every_table(self, player: PlayerId, must_survive: Collection[str]) -> None:
        """Ends a deleted account's memberships.

        Raises a ValidationError if a `must_survive` table would end.
        """

    def viewpoint(self, reader: Identity, game_id: str) -> Viewpoint | None:
        """Lets a member look back at any game of their kept table. None if the reader may not."""

    def blockers(self, user_id: int) -> list[PlayerId]: ...

    def store(self, before: Table, step: Step) -> None:
        """Called in the transaction that stores a step. A Refusal undoes it."""


def social() -> Social:
    return cast(Social, import_module(settings.SWIPE_SOCIAL))
