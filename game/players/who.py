"""Works out from a browser's cookies which player it is. Nothing else reads passes to decide that."""

import hashlib
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from django.db.models import Q, QuerySet

from accounts.avatars import avatar_url
from accounts.identity import Identity
from accounts.models import User
from game.models import Pass, Player
from game.social import Membership, social
from game.table.names import comparable_name
from game.table.people import DeviceId, PlayerId, Profile
from game.table.state import Table

Reach = Literal["account", "everywhere", "table", "sitting"]
WIDEST_FIRST: tuple[Reach, ...] = ("account", "everywhere", "table", "sitting")


class BrowserPlayer(NamedTuple):
    """A player whom this browser may be."""

    player: Player
    reach: Reach
    membership: Membership | None = None
    """The player's membership of the kept table that was asked about."""

    @property
    def id(self) -> PlayerId:
        return self.player.player_id

    @property
    def name(self) -> str:
        return self.membership.name if self.membership else self.player.name

    @property
    def avatar(self) -> str:
        return avatar_url(self.name, self.player.design)

    @property
    def is_signed_in(self) -> bool:
        return self.reach == "account"

    @property
    def is_own_guest(self) -> bool:
        return self.reach == "everywhere"

    def answers_to(self, name: str) -> bool:
        return comparable_name(name) in map(
            comparable_name, (self.name, self.player.name if self.is_own_guest else "")
        )


def device_of(identity: Identity) -> DeviceId:
    """A hash of the browser's secret, so that reading the database does not give away a guest's seat."""
    return DeviceId("b" + hashlib.sha256(identity.browser.encode()).hexdigest()[:20])


def player_of(user_id: int) -> Player:
    return Player.objects.select_related("user").get_or_create(user_id=user_id)[0]


def passes_of(identity: Identity) -> QuerySet[Pass]:
    """This browser's passes, last chosen first. Passes for a banned account are left out."""
    if not identity.browser:
        return Pass.objects.none()
    held = Pass.objects.filter(device=device_of(identity)).exclude(player__user__is_active=False)
    return held.select_related("player__user").order_by("-chosen_at", "-pk")


def _reach(held: Pass) -> Reach:
    return "sitting" if held.is_borrowed else "table" if held.table else "everywhere"


def _in_order(identity: Identity, passes: list[Pass]) -> list[tuple[Player, Reach, str]]:
    """Lists (player, reach, table).

    The account comes first, unless a pass was chosen while it was signed in.
    """
    before = [each for each in passes if identity.user_id and each.chosen_over == identity.user_id]
    listed = [(each.player, _reach(each), each.table) for each in dict.fromkeys([*before, *passes])]
    if identity.user_id and User.objects.filter(pk=identity.user_id).exists():
        listed.insert(len(before), (player_of(identity.user_id), "account", ""))
    return listed


def _without_repeats(browser_players: list[BrowserPlayer]) -> list[BrowserPlayer]:
    """Removes repeats. Each player keeps their first position in the list, and their widest reach."""
    widest = {each.id: each for each in sorted(browser_players, key=lambda v: -WIDEST_FIRST.index(v.reach))}
    return [widest[player] for player in dict.fromkeys(each.id for each in browser_players)]


def everyone(identity: Identity) -> list[BrowserPlayer]:
    """Every player that this browser may be, anywhere or at a kept table. Borrowed seats are left out."""
    held = _in_order(identity, list(passes_of(identity).filter(is_borrowed=False)))
    at = {(each.player, each.table): each for each in social().memberships([p.player_id for p, _, _ in held])}
    return _without_repeats(
        [BrowserPlayer(player, reach, at.get((player.player_id, table))) for player, reach, table in held]
    )


def as_members(identity: Identity) -> dict[str, list[BrowserPlayer]]:
    """The members that this browser may be, by table code. The current one comes first in each list."""
    held = _in_order(identity, list(passes_of(identity).filter(is_borrowed=False)))
    memberships = social().memberships([player.player_id for player, _, _ in held])
    found: dict[str, list[BrowserPlayer]] = {}
    for player, reach, table in held:
        for each in memberships:
            if each.player == player.pk and table in ("", each.table):
                found.setdefault(each.table, []).append(BrowserPlayer(player, reach, each))
    return {code: _without_repeats(browser_players) for code, browser_players in found.items()}


def choices_at(identity: Identity, table: Table) -> list[BrowserPlayer]:
    """Every player that this browser may be at this table, last chosen first."""
    held = _in_order(identity, list(passes_of(identity).filter(table__in=("", table.code))))
    memberships = social().memberships([player.player_id for player, _, _ in held]) if table.kept else []
    here = {each.player: each for each in memberships if each.table == table.code}
    return _without_repeats(
        [
            BrowserPlayer(player, reach, here.get(player.player_id))
            for player, reach, _ in held
            if reach != "sitting" or table.with_player(player.player_id)
        ]
    )


def pick(
    identity: Identity, table: Table, choices: list[BrowserPlayer], typed: str = ""
) -> BrowserPlayer | None:
    """Chooses among a browser's players: one who is at this table already, or else the last chosen.

    None means that a new guest is needed.
    """

    def has_place(each: BrowserPlayer) -> tuple[bool, bool]:
        person = table.with_player(each.id)
        return bool(person and person.seat is not None), bool(person and not person.knocking)

    def belongs(each: BrowserPlayer) -> bool:
        return bool(each.membership or (typed and each.answers_to(typed)))

    def is_named(each: BrowserPlayer) -> bool:
        return bool(typed) and each.answers_to(typed) and any(has_place(each))

    best = max(choices, key=lambda each: (has_place(each), is_named(each), belongs(each)), default=None)
    if best is None or identity.user_id or any(has_place(best)) or belongs(best):
        return best
    name = typed or identity.name
    return next((each for each in choices if each.answers_to(name)), None) if name else best


def who(identity: Identity, table: Table) -> BrowserPlayer | None:
    """The player that this browser is at a table, unless its page names another."""
    return pick(identity, table, choices_at(identity, table))


def profile_of(player: Player, membership: Membership | None, *, is_new: bool = False) -> Profile:
    if membership:
        role: Literal["organiser", "member"] = "organiser" if membership.is_organiser else "member"
        return Profile(player.player_id, membership.name, player.design, bool(player.user), role)
    is_an_accounts = (
        not player.user and bool(player.name) and User.objects.named(comparable_name(player.name)).exists()
    )
    return Profile(
        player.player_id, player.name, player.design, bool(player.user), "visitor", is_an_accounts, is_new
    )


def membership_at(player: Player, code: str) -> Membership | None:
    return next((each for each in social().memberships([player.player_id]) if each.table == code), None)


def profile_at(player: Player, code: str) -> Profile:
    return profile_of(player, membership_at(player, code))


def within_reach(identity: Identity, *, table: str, made: str = "") -> Q:
    """Matches rows whose `player` this browser may be at their table. The arguments name the rows' fields.

    A borrowed seat reaches only what was `made` after it was borrowed.
    """

    def since(at: datetime) -> Q:
        return Q(**{f"{made}__gte": at}) if made else Q()

    reached = [Q(player=player_of(identity.user_id))] if identity.user_id else []
    for held in passes_of(identity):
        at_table = Q(**{table: held.table}) if held.table else Q()
        reached.append(
            Q(player=held.player_id) & at_table & (since(held.made_at) if held.is_borrowed else Q())
        )
    return reduce(or_, reached, Q(pk__in=[]))
