"""Adding, removing and blocking. Each returns what to tell the person, or raises Refused."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from game.players.who import player_of
from game.store import tables
from game.table.commands import Uninvite
from realtime import bus
from realtime.limits import Allowance

from .models import Contact, Invitation, friend_ids

MOST_ADDED = 200
ADDS = Allowance("friend-adds", 60, 3600)
# Without this limit, adding and removing someone over and over would fill their screen.
POP_UPS_FOR_ONE_PAIR = Allowance("friend-added-pop-ups", 1, 24 * 3600)
ADDED = "friends.added"


class Refused(Exception):
    """The message is shown to the player."""


def find_player(user: User, typed: str) -> User:
    if not typed.strip():
        raise Refused(_("Type your friend’s player name first."))
    if "@" in typed:
        raise Refused(_("Friends are found by player name, not by email. Ask them for theirs."))
    other = User.objects.named(typed).filter(is_active=True).first()
    if other is None:
        raise Refused(_("Nobody has that player name. Check the spelling, and that they have an account."))
    if other == user:
        raise Refused(_("That’s you! Type the player name of someone you’d like to play with."))
    return other


def are_friends(user: User, other: User) -> bool:
    return friend_ids(user.pk).filter(other=other).exists()


def add(user: User, other: User) -> str:
    if known := user.contacts.filter(other=other).first():
        if known.blocked:
            raise Refused(_("You have blocked %(name)s. Unblock them first.") % {"name": other})
        if are_friends(user, other):
            return _("You and %(name)s are friends already.") % {"name": other}
        return _("You have added %(name)s already. You’ll be friends once they add you back.") % {
            "name": other
        }
    if user.contacts.filter(blocked=False, other__is_active=True).count() >= MOST_ADDED:
        raise Refused(_("Your list is full at %(most)s people. Remove someone first.") % {"most": MOST_ADDED})
    if not ADDS.take(user.pk):
        raise Refused(_("That is a lot of new friends at once. Try again in an hour."))

    Contact.objects.get_or_create(owner=user, other=other)
    theirs = other.contacts.filter(other=user).first()
    mutual = theirs is not None and not theirs.blocked
    if (theirs is None or mutual) and POP_UPS_FOR_ONE_PAIR.take(f"{user.pk}:{other.pk}"):
        bus.publish(ADDED, {"user": other.pk, "name": user.username, "mutual": mutual})
    # Someone who is blocked gets the usual answer, so that they cannot tell.
    if mutual:
        return _("You and %(name)s are friends now.") % {"name": other}
    return _("Added %(name)s. You’ll be friends once they add you back.") % {"name": other}


@transaction.atomic
def remove(user: User, other: User) -> str:
    _end_friendship(user, other)
    return _("Removed %(name)s.") % {"name": other}


@transaction.atomic
def block(user: User, other: User) -> str:
    _end_friendship(user, other)
    Contact.objects.update_or_create(owner=user, other=other, defaults={"blocked": True})
    return _("Blocked %(name)s. They cannot see where you are, invite you or appear in your list.") % {
        "name": other
    }


def unblock(user: User, other: User) -> str:
    user.contacts.filter(other=other, blocked=True).delete()
    return _("Unblocked %(name)s.") % {"name": other}


def _end_friendship(user: User, other: User) -> None:
    """Ends the friendship and any invites both ways, or the friend would reappear under Added you."""
    Contact.objects.filter(Q(owner=user, other=other) | Q(owner=other, other=user), blocked=False).delete()
    for inviter, invitee in (user, other), (other, user):
        by = player_of(inviter.pk).player_id
        for code in tables.where_seated(by):
            tables.change(code, Uninvite(player_of(invitee.pk).player_id, by))
    Invitation.objects.filter(Q(sender=user, friend=other) | Q(sender=other, friend=user)).delete()
