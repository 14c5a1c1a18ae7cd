"""The tables that the front page offers a browser, and the one to which its gold button leads."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from accounts.identity import Identity
from game.players import who
from game.players.seats import UnfinishedGame, unfinished_games
from game.store import tables
from game.translation import current_words

from . import next_game
from .models import KeptTable
from .present import who_is_there
from .time_zone import wants_zone_of

STILL_WARM = timedelta(hours=1)


class OwnTable(NamedTuple):
    """A kept table of this browser's, a table with an unfinished game, or both."""

    code: str
    kept: KeptTable | None
    member: who.BrowserPlayer | None
    next: datetime | None
    there: list[str]
    game: UnfinishedGame | None


class FrontPage(NamedTuple):
    listed: list[OwnTable]
    first: OwnTable | None = None
    """Where the gold button leads. It is not in `listed`."""
    player: who.BrowserPlayer | None = None
    seat_url: str = ""

    @property
    def without_zone(self) -> list[str]:
        """The codes of the tables that are waiting for this browser's time zone."""
        own = [self.first, *self.listed] if self.first else self.listed
        return [each.code for each in own if each.kept and wants_zone_of(each.member, each.kept)]


def front_page(identity: Identity, *, greets: bool) -> FrontPage:
    """Greets whoever last played on this browser, if one of its tables is theirs."""
    listed = _own_tables(identity)
    latest = next(iter(who.everyone(identity)), None) if listed else None
    first = next((each for each in listed if greets and _is_theirs(each, latest)), None)
    if first is None:
        return FrontPage(listed)
    live = tables.load(first.code)
    choices = who.choices_at(identity, live)
    usual = who.pick(identity, live, choices)
    player = first.member or next((each for each in choices if latest and each.id == latest.id), usual)
    seat_url = reverse("table", args=[first.code])
    if player and player != usual:
        seat_url += f"?player={player.id}"
    return FrontPage([each for each in listed if each is not first], first, player, seat_url)


def _is_theirs(table: OwnTable, player: who.BrowserPlayer | None) -> bool:
    """A browser with no player of its own has only borrowed seats."""
    if player is None:
        return True
    # A member who came by a personal link is a guest of the same name at any other table.
    if table.member and (table.member.id == player.id or table.member.answers_to(player.name)):
        return True
    return table.game is not None and player.id in table.game.players


def _own_tables(identity: Identity) -> list[OwnTable]:
    members, games = who.as_members(identity), {game.code: game for game in unfinished_games(identity)}
    kept = sorted(
        KeptTable.objects.filter(code__in=members), key=lambda table: current_words().sort_key(table.name)
    )
    own = [
        OwnTable(t.code, t, members[t.code][0], next_game.next_at(t), who_is_there(t.code), games.get(t.code))
        for t in kept
    ]
    own += [OwnTable(code, None, None, None, [], game) for code, game in games.items() if code not in members]
    return sorted(own, key=_urgency)


def _urgency(table: OwnTable) -> tuple[bool, bool, bool, float]:
    """First a game with other people that was only just left, then company, then the soonest next game."""
    game = table.game
    is_awaited = game and len(game.players) > 1 and timezone.now() - game.changed_at < STILL_WARM
    starts = table.next.timestamp() if table.next else float("inf")
    return not is_awaited, not table.there, table.kept is None, starts
