"""Which member a browser is acting as, at each kept table."""

import re
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare

from accounts.bent_links import unbent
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
    """The member whose personal link this is, even with a word stuck to its end."""
    members, given = current_members().filter(table=code).exclude(player__user__is_active=False), _bare(token)
    for member, *tokens in members.values_list("pk", "token", "merged_links__token"):
        if any(constant_time_compare(given[: len(own)], own) for own in map(_bare, filter(None, tokens))):
            return members.filter(pk=member).first()
    return None


def _bare(token: str) -> str:
    """Only the letters and digits. Tokens made by 2.0.0 also have - and _, which messengers drop."""
    return re.sub(r"[^a-z0-9]", "", unbent(token[:200]).lower())


def with_calendar(token: str) -> Member | None:
    return current_members().filter(Q(calendar_token=token) | Q(merged_links__calendar_token=token)).first()
