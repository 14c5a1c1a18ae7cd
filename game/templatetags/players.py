"""What the account pages ask about this browser's players."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import template
from django.http import HttpRequest

from accounts.identity import identify
from accounts.reset import TABLE_PATH
from game.players import accounts

register = template.Library()


@register.simple_tag
def may_sign_up(request: HttpRequest) -> bool:
    return bool(get_adapter().is_open_for_signup(request))


@register.filter
def is_a_table(path: str | None) -> bool:
    """A form that leads back to a table is sent from its dialog, so that a mistake in it costs no seat."""
    return bool(TABLE_PATH.fullmatch(path or ""))


@register.inclusion_tag("players/whose.html")
def whose_account(request: HttpRequest, next_url: str | None, *, seated_only: bool = False) -> dict[str, Any]:
    """Asks which of the browser's players the account is for.

    One is preselected only if they have a seat at the table in `next_url`, or are the browser's only guest.
    """
    identity = identify(request)
    candidates, seated = accounts.candidates(identity), accounts.seated_at(identity, next_url or "")
    if seated_only:
        candidates = [each for each in candidates if each.player.pk == seated]
    is_alone = len(candidates) == 1 and not candidates[0].memberships
    chosen = request.POST.get("player") or seated or (candidates[0].player.pk if is_alone else "")
    return {"candidates": candidates, "chosen": chosen, "somebody_else": accounts.SOMEBODY_ELSE}
