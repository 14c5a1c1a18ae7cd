"""Makes and ends the passes that let a browser be a player."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.db.models import PROTECT
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.identity import Identity
from game.models import Pass, Player, SavedTable
from game.social import social
from game.store import tables
from game.table.commands import EndPasses, SignOut
from game.table.errors import NotAllowed, RateLimited
from game.table.people import DeviceId, PlayerId
from game.table.state import Table
from realtime import clock
from realtime.limits import Allowance

from .who import BrowserPlayer, device_of, passes_of

MOST_GUESTS_ON_A_BROWSER = 50
NEW_GUESTS = Allowance("new-guests", 300, 3600)
LINK_LASTS = timedelta(minutes=10)
TOKEN_LENGTH = 22
MOST_MOVE_LINKS = 3


def must_have_room_for_a_guest(identity: Identity, address: str) -> None:
    if passes_of(identity).filter(table="").count() >= MOST_GUESTS_ON_A_BROWSER:
        raise NotAllowed("too_many_guests", most=MOST_GUESTS_ON_A_BROWSER)
    if not NEW_GUESTS.take(address):
        raise RateLimited("too_many_new_guests")


def new_guest(identity: Identity, name: str) -> Player:
    """An unsaved guest. They get the avatar in the browser's cookie, unless it is another guest's."""
    is_theirs = name == identity.name or not passes_of(identity).filter(table="").exists()
    return Player(guest_name=name, guest_design=identity.design if is_theirs else "")


@transaction.atomic
def add_guest(identity: Identity, name: str, address: str) -> BrowserPlayer:
    must_have_room_for_a_guest(identity, address)
    guest = new_guest(identity, name)
    guest.save()
    Pass.objects.create(device=device_of(identity), player=guest, chosen_over=identity.user_id)
    return BrowserPlayer(guest, "everywhere")


def choose(identity: Identity, browser_player: BrowserPlayer) -> None:
    """Makes this the player that the browser is now."""
    held, now = Pass.objects.filter(device=device_of(identity)), timezone.now()
    if browser_player.is_signed_in:
        held.exclude(chosen_over=None).update(chosen_over=None)
    else:
        held.filter(player=browser_player.player).update(chosen_at=now, chosen_over=identity.user_id)
        Player.objects.filter(pk=browser_player.id).update(chosen_at=now)


def grant(device: str, player: Player, code: str, signed_in_as: int | None = None) -> None:
    """Makes a browser this member, at this table alone."""
    held = Pass.objects.filter(device=device)
    if player.user_id and player.user_id == signed_in_as:
        # A signed-in account needs no pass, and a pass would go on working after it signed out.
        held.update(chosen_over=None)
        return
    chosen = {"chosen_at": timezone.now(), "chosen_over": signed_in_as}
    if not held.filter(player=player, table=code, is_borrowed=False).update(**chosen):
        Pass.objects.create(device=device, player=player, table=code, **chosen)


def revoke_at_table(player: Player, code: str) -> tuple[DeviceId, ...]:
    """Deletes a player's passes for one table. Returns every device that could be them there."""
    devices = player.passes.filter(table__in=("", code)).exclude(device="").values_list("device", flat=True)
    found = tuple(map(DeviceId, devices))
    player.passes.filter(table=code).delete()
    return found


def end_all(player: Player) -> None:
    """After a change of password, ends all of a player's passes, and the links that could make new ones."""
    codes = {*tables.where_known(player.player_id), *player.passes.values_list("table", flat=True)} - {""}
    with tables.row_lock(*codes, *social().kept_tables_of(player.player_id)):
        player.passes.all().delete()
        social().replace_personal_links(player.player_id)
        for code in sorted(codes):
            tables.change(code, EndPasses(player.player_id))


def sign_out(identity: Identity, player: Player) -> None:
    """Disconnects pages that this browser opened as a guest. Signed-in sockets close by themselves."""
    for code in tables.where_known(player.player_id):
        tables.change(code, SignOut(player.player_id, device_of(identity)))


def _hashed(*secrets: str) -> str:
    """Tokens are stored hashed, so that someone who can read the database cannot follow the link."""
    return hashlib.sha256(" ".join(secrets).encode()).hexdigest()[:24]


def make_move_link(table: Table, player: PlayerId) -> str | None:
    """Returns its token, or None if the table has changed, and with it perhaps who is in the seat."""
    token = get_random_string(TOKEN_LENGTH)
    with tables.row_lock(table.code):
        if not SavedTable.objects.filter(code=table.code, version=table.version).exists():
            return None
        Pass.objects.create(player_id=player, table=table.code, is_borrowed=True, token=_hashed(token))
        unused = Pass.objects.filter(player=player, table=table.code, device="").order_by("-pk")
        Pass.objects.filter(pk__in=list(unused.values_list("pk", flat=True)[MOST_MOVE_LINKS:])).delete()
    return token


def follow_move_link(identity: Identity, table: Table, token: str, tab: str) -> PlayerId | None:
    """Uses up a move link and returns its player. The same tab may repeat this if it missed the answer."""
    device, now = device_of(identity), timezone.now()
    # A word may be stuck to the link's end.
    token = token[:TOKEN_LENGTH]
    links = Pass.objects.filter(table=table.code, is_borrowed=True)
    if spent := links.filter(device=device, token=_hashed(token, tab)).first():
        return PlayerId(spent.player_id)
    unused = links.filter(
        device="", token=_hashed(token), made_at__range=(now - LINK_LASTS, now + LINK_LASTS)
    )
    link = unused.first()
    owner = table.with_player(PlayerId(link.player_id)) if link else None
    if owner is None or owner.seat is None:
        return None
    is_removed = any(device in removal.devices and not removal.is_tv for removal in table.door.removals)
    if is_removed and owner is not table.acting_host():
        raise NotAllowed("device_removed")
    taken = {
        "device": device,
        "token": _hashed(token, tab),
        "chosen_at": now,
        "chosen_over": identity.user_id,
    }
    if not unused.update(**taken):
        return None
    links.filter(device=device, player=owner.player).exclude(token=taken["token"]).delete()
    return owner.player


def forget_unused(**which: object) -> None:
    """Deletes those of these players who have no account, and whom no round, table or membership needs."""
    unused = Player.objects.filter(user=None, **which)
    for relation in Player._meta.related_objects:
        if relation.on_delete is PROTECT:
            unused = unused.filter(**{f"{relation.name}__isnull": True})
    unused.delete()


def prune() -> None:
    Pass.objects.filter(is_borrowed=True).exclude(table__in=SavedTable.objects.values("code")).delete()
    forget_unused(chosen_at__lt=clock.surely_past() - tables.KEPT_FOR)
