"""Which member a browser is, at each kept table."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.identity import Identity
from game.store.tables import browser_key

from .models import Member, MemberBrowser


class Seen(NamedTuple):
    """A member, as they have come."""

    member: Member
    is_signed_in: bool
    others: list[Member]
    """The other members that this browser can switch to."""

    @property
    def organises(self) -> bool:
        """Never through a personal link."""
        return self.member.is_organiser and self.is_signed_in


def current_members() -> QuerySet[Member]:
    return Member.objects.filter(is_current=True).select_related("table", "user")


def at_table(identity: Identity, code: str) -> Seen | None:
    return next(iter(at_tables(identity, Q(table=code))), None)


def at_tables(identity: Identity, among: Q | None = None) -> list[Seen]:
    members = current_members().filter(among or Q())
    accounts = list(members.filter(user=identity.user_id)) if identity.user_id else []
    rows = MemberBrowser.objects.filter(key=browser_key(identity.browser), member__in=members)
    latest_first = list(rows.select_related("member__table", "member__user").order_by("-chosen_at", "-pk"))
    in_order = [
        *(row.member for row in latest_first if identity.user_id and row.chosen_over == identity.user_id),
        *accounts,
        *(row.member for row in latest_first),
    ]
    by_table: dict[str, list[Member]] = {}
    for member in dict.fromkeys(in_order):
        by_table.setdefault(member.table_id, []).append(member)
    return [Seen(first, first in accounts, others) for first, *others in by_table.values()]


def choose(identity: Identity, member: Member) -> None:
    """Makes the browser this member's from now on."""
    key = browser_key(identity.browser)
    MemberBrowser.objects.filter(key=key, member__table=member.table_id).update(chosen_over=None)
    # An account needs no row, and one would outlast its signing out.
    if member.user_id is None or member.user_id != identity.user_id:
        chosen = {"chosen_at": timezone.now(), "chosen_over": identity.user_id}
        MemberBrowser.objects.update_or_create(member=member, key=key, defaults=chosen)


def follow_link(identity: Identity, code: str, token: str) -> Member | None:
    member = with_token(code, token)
    if member and identity.browser:
        choose(identity, member)
    return member


def with_token(code: str, token: str) -> Member | None:
    return current_members().filter(table=code, token=token).first() if token.isprintable() else None
