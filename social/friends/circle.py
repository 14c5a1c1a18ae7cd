"""Everything that one person's Friends list shows."""

from hashlib import sha256
from typing import NamedTuple

from accounts.avatars import avatar_url
from game.translation import current_words

from .models import Contact, friend_ids
from .presence import Whereabouts, whereabouts

MOST_REQUESTS_SHOWN = 50


class Entry(NamedTuple):
    name: str
    avatar: str
    where: Whereabouts | None = None
    """None unless this is a friend who is online."""


class Circle(NamedTuple):
    friends: list[Entry]
    added_you: list[Entry]
    waiting: list[Entry]
    blocked: list[Entry]
    may_invite: bool

    def digest(self) -> str:
        """A hash for noticing changes. It ignores order, which depends on the reader's language."""
        lists = [sorted(entries) for entries in (self.friends, self.added_you, self.waiting, self.blocked)]
        return sha256(repr((lists, self.may_invite)).encode()).hexdigest()


def circle_of(user_id: int, code: str) -> Circle:
    """`code` is the table that the list was opened at, if any."""
    friends = set(friend_ids(user_id))
    online = whereabouts({user_id, *friends}, prefer=code)
    own = online.get(user_id, Whereabouts())
    circle = Circle([], [], [], [], may_invite=own.seated and own.code == code)

    mine = Contact.objects.filter(owner=user_id)
    listed = mine.filter(other__is_active=True)
    rows, words = listed.values_list("other", "blocked", "other__username", "other__avatar"), current_words()
    for pk, blocked, name, design in sorted(rows, key=lambda row: words.sort_key(row[2])):
        if pk in friends and not blocked:
            circle.friends.append(Entry(name, avatar_url(name, design), online.get(pk)))
        else:
            (circle.blocked if blocked else circle.waiting).append(Entry(name, avatar_url(name, design)))
    circle.friends.sort(key=lambda friend: friend.where is None)

    theirs = Contact.objects.filter(other=user_id, blocked=False, owner__is_active=True)
    requests = theirs.exclude(owner__in=mine.values("other")).order_by("-since")[:MOST_REQUESTS_SHOWN]
    for name, design in requests.values_list("owner__username", "owner__avatar"):
        circle.added_you.append(Entry(name, avatar_url(name, design)))
    return circle
