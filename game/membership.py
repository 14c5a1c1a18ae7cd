"""How the game asks who is a member of a kept table. The app that keeps tables sets the two hooks."""

from collections.abc import Callable
from typing import NamedTuple

from accounts.identity import Identity


class AsMember(NamedTuple):
    key: str
    name: str
    avatar: str
    user_id: int | None
    """Only while that account is signed in."""
    organises: bool
    came_by_link: bool = False


lookup: Callable[[str, Identity, str | None], AsMember | None] | None = None
keys_of: Callable[[Identity], list[str]] | None = None


def member_at(code: str, identity: Identity, token: str | None = None) -> AsMember | None:
    """A personal link's token first makes the browser that member's."""
    return lookup(code, identity, token) if lookup else None


def member_keys(identity: Identity) -> list[str]:
    """A member takes a seat under their own key, in place of their browser's. This has one for each table."""
    return keys_of(identity) if keys_of else []
