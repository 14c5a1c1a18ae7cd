"""Lets an account take over a guest or member that its browser has played as, with their games."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from accounts import adapter, invitations
from accounts.avatars.design import design_for_name
from accounts.identity import AVATAR_COOKIE, Identity, identity_of
from accounts.models import User
from accounts.reset import TABLE_PATH
from game.models import Pass, Player
from game.social import Membership, social
from game.store import tables
from game.table.names import is_same_name

from . import merging
from .who import device_of, passes_of, player_of, who

SOMEBODY_ELSE = "new"


class Candidate(NamedTuple):
    """A player with no account whom this browser has a pass for, and whom an account could take over."""

    player: Player
    is_own_guest: bool
    memberships: list[Membership]
    is_declined: bool

    @property
    def name(self) -> str:
        return self.player.name if self.is_own_guest else self.memberships[0].name


def candidates(identity: Identity) -> list[Candidate]:
    """The players that the account could take over.

    Anyone who is a member of the same table as the account, or seated with it, is clearly someone else.
    """
    held: dict[Player, list[Pass]] = {}
    for each in passes_of(identity).filter(is_borrowed=False, player__user=None):
        held.setdefault(each.player, []).append(each)
    if not held:
        return []
    account = player_of(identity.user_id).player_id if identity.user_id else None
    memberships = social().memberships([*(player.player_id for player in held), *filter(None, [account])])
    member_at = {each.table for each in memberships if each.player == account}
    seated_at = set(tables.where_seated(account)) if account else set()
    found = []
    for player, passes in held.items():
        reach = {each.table for each in passes}
        own = [each for each in memberships if each.player == player.pk and reach & {"", each.table}]
        seats = {code for code in tables.where_seated(player.player_id) if reach & {"", code}}
        if (
            ("" in reach or own)
            and member_at.isdisjoint(each.table for each in own)
            and not seats & seated_at
        ):
            is_declined = bool(identity.user_id) and all(
                each.declined_by == identity.user_id for each in passes
            )
            found.append(Candidate(player, "" in reach, own, is_declined))
    return found


def seated_at(identity: Identity, path: str) -> str:
    """The id of the browser's player, if this is the address of a table at which they have a seat."""
    if not TABLE_PATH.fullmatch(path):
        return ""
    table = tables.load(path.split("/")[2].upper())
    browser_player = who(identity, table)
    person = table.with_player(browser_player.id) if browser_player else None
    return person.player if person and not person.knocking else ""


def take(identity: Identity, player_id: str) -> Candidate | None:
    """Gives a candidate to the signed-in account.

    Returns None, and changes nothing, if it may not have them.
    """
    assert identity.user_id
    chosen = next((each for each in candidates(identity) if each.player.pk == player_id), None)
    if chosen is None:
        return None
    with tables.row_lock(*merging.tables_of(chosen.player)):
        # Check again under the lock, since an organiser may have changed the member meanwhile.
        chosen = next((each for each in candidates(identity) if each.player.pk == player_id), None)
        if chosen is None:
            return None
        account = player_of(identity.user_id)
        # From now on this browser is the account only while it is signed in.
        Pass.objects.filter(device=device_of(identity), player=chosen.player).delete()
        Pass.objects.filter(device=device_of(identity)).update(chosen_over=None)
        if chosen.is_own_guest:
            merging.move_everything(chosen.player, account)
        else:
            for membership in chosen.memberships:
                merging.move(chosen.player, account, membership.table)
    return chosen


def decline(identity: Identity, *, but_called: str = "") -> None:
    """Records that the account is not this browser's other players, so that it is not asked again."""
    others = [each.player for each in candidates(identity) if not is_same_name(each.name, but_called)]
    Pass.objects.filter(device=device_of(identity), player__in=others).update(declined_by=identity.user_id)


class AccountAdapter(adapter.AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.may_create_account(request) or bool(_members(request))

    def needs_no_invitation(self, request: HttpRequest) -> bool:
        return request.POST.get("player") in _members(request)

    def post_login(self, request: HttpRequest, user: User, *, signup: bool, **kwargs: Any) -> HttpResponse:
        identity, answer = identity_of(request.COOKIES, user), request.POST.get("player")
        guest = identity_of(request.COOKIES, None)
        if answer is None:
            answer = _guess_player(request, guest, kwargs.get("redirect_url") or "", signup=signup)
        taken = take(identity, answer or "")
        if answer and (signup or not taken):
            decline(identity, but_called=taken.name if taken else "")
        if answer and not taken and TABLE_PATH.fullmatch(kwargs.get("redirect_url") or ""):
            # Without this, the table would treat the browser as the guest who has a seat there.
            kwargs["redirect_url"] += f"?player={player_of(user.pk).pk}"
        if signup and taken:
            _keep_face(user, taken.name, taken.player.design)
        elif signup and not answer:
            _keep_face(user, guest.name, guest.design)
        response: HttpResponse = super().post_login(request, user, signup=signup, **kwargs)
        if signup and user.avatar and user.avatar == guest.design:
            # On a shared tablet, the next new account should not get this design as well.
            response.delete_cookie(AVATAR_COOKIE)
        return response


def _guess_player(request: HttpRequest, guest: Identity, next_url: str, *, signup: bool) -> str | None:
    """Guesses the player when the question was not asked: in a sister game's sign-in, or by a program."""
    has_no_form = request.method == "GET"
    if (has_no_form or "login" in request.POST) and (seated := seated_at(guest, next_url)):
        return seated
    # A guest in their first game has no history, only a seat, so it is safe to take them.
    match candidates(guest):
        case [only] if not (only.memberships or only.player.appearances.exists()):
            people = [
                tables.load(code).with_player(only.player.player_id)
                for code in tables.where_seated(only.player.player_id)
            ]
            return only.player.pk if any(each and (signup or each.link) for each in people) else None
    return None


def _keep_face(user: User, name: str, design: str) -> None:
    """A guest who creates an account keeps their face, unless a sister game has sent one."""
    face = design or (name and design_for_name(name))
    # A default avatar need not be stored if the account's name gives the same one.
    if face and not user.avatar and (design or face != design_for_name(user.username)):
        user.avatar = face
        user.save(update_fields=["avatar"])


def _members(request: HttpRequest) -> list[str]:
    return [each.player.pk for each in candidates(identity_of(request.COOKIES, None)) if each.memberships]
