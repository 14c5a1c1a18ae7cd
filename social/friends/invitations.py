"""Invitations to a table."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from game.engine.errors import Refusal
from game.players.who import player_of
from game.store import tables
from game.table.commands import Invite, Uninvite
from game.table.door.invites import INVITE_SECONDS
from game.table.people import Invitee
from realtime.limits import Allowance

from .contacts import Refused, are_friends
from .models import Invitation

KEPT_MINUTES = INVITE_SECONDS // 60
TO_ONE_FRIEND = Allowance("invites-to-one-friend", 3, 60)
IN_ALL = Allowance("invites", 30, 600)


class Waiting(NamedTuple):
    id: int
    friend_id: int
    sender: str
    code: str
    seen: bool


def send(user: User, friend: User, code: str) -> str:
    if not are_friends(user, friend):
        raise Refused(_("You can invite %(name)s once you have both added each other.") % {"name": friend})
    if not TO_ONE_FRIEND.take(f"{user.pk}:{friend.pk}"):
        raise Refused(_("You have just invited %(name)s. Give them a minute.") % {"name": friend})
    if not IN_ALL.take(user.pk):
        raise Refused(_("That is a lot of invites. Wait a few minutes, or send the table’s link."))
    invitee, inviter = player_of(friend.pk).player_id, player_of(user.pk).player_id
    with transaction.atomic():
        earlier = Invitation.objects.filter(sender=user, friend=friend).exclude(code=code)
        for elsewhere in list(earlier.values_list("code", flat=True)):
            tables.change(elsewhere, Uninvite(invitee, inviter))
        try:
            is_seated = bool(tables.change(code, Invite(invitee, inviter)).version)
        except Refusal:
            is_seated = False
        if not is_seated:
            raise Refused(_("Take a seat at a table first. Then you can invite friends to it."))
        Invitation.objects.filter(sender=user, friend=friend).delete()
        Invitation.objects.create(sender=user, friend=friend, code=code)
    return _(
        "Invited %(name)s. They get a pop-up if they have Swipe open in the next %(minutes)s minutes."
    ) % {"name": friend, "minutes": KEPT_MINUTES}


def waiting() -> list[Waiting]:
    fresh = Invitation.objects.filter(sent_at__gt=timezone.now() - timedelta(minutes=KEPT_MINUTES))
    rows = fresh.filter(sender__is_active=True, answered=False).order_by("pk")
    return [Waiting(*row) for row in rows.values_list("pk", "friend", "sender__username", "code", "seen")]


def seen(user_id: int, invitation_id: int) -> None:
    Invitation.objects.filter(pk=invitation_id, friend=user_id).update(seen=True)


def answer(user_id: int, invitation_id: int) -> None:
    """Closes the pop-up on every page. The table's own invite stays, since Join is about to use it."""
    Invitation.objects.filter(pk=invitation_id, friend=user_id).update(answered=True, seen=True)


def take_down(code: str, ended: set[Invitee]) -> None:
    for each in ended:
        Invitation.objects.filter(code=code, friend__player=each.player, sender__player=each.by).delete()


def prune() -> None:
    Invitation.objects.filter(sent_at__lt=timezone.now() - timedelta(minutes=KEPT_MINUTES)).delete()
