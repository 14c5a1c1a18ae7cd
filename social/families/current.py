"""Which member a browser is acting as, at each kept table."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.identity import Identity
from game.players import who

from .models import Member


class CurrentMember(NamedTuple):
    """The member that this browser is acting as."""

    member: Member
    browser_player: who.BrowserPlayer
    others: list[who.BrowserPlayer]
    """The other members that it can switch to."""

    @property
    def is_signed_in(self) -> bool:
        return self.browser_player.is_signed_in

    @property
    def organises(self) -> bool:
        """Whether they may act as an organiser. A personal link is not enough: they must be signed in."""
        return self.member.is_organiser and self.is_signed_in


def current_members() -> QuerySet[Member]:
    return Member.objects.filter(is_current=True).select_related("table", "player__user")


def at_table(identity: Identity, code: str) -> CurrentMember | None:
    browser_players = who.as_members(identity).get(code)
    member = (
        current_members().filter(table=code, player=browser_players[0].player).first()
        if browser_players
        else None
    )
    return (
        CurrentMember(member, browser_players[0], browser_players[1:]) if browser_players and member else None
    )


def with_token(code: str, token: str) -> Member | None:
    if not token.isprintable():
        return None
    members = current_members().filter(table=code).exclude(player__user__is_active=False)
    return members.filter(Q(token=token) | Q(merged_links__token=token)).first()


def with_calendar(token: str) -> Member | None:
    return current_members().filter(Q(calendar_token=token) | Q(merged_links__calendar_token=token)).first()
