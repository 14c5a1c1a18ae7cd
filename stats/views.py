"""The Funtistics pages and the leaderboard."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import account_of, identify
from accounts.models import User
from game.learning.stored_rounds import latest_of_each_game
from game.links import shareable_url
from game.models import RoundResult
from game.translation import preset_query, uses_preset_from_query
from social.dialogs import render_for_guest

from . import history
from .chart import chart
from .figures import figures, percent, summary_of
from .leaderboard import Cursor, Leaderboard


@require_safe
@never_cache
@uses_preset_from_query
def funtistics(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    if user:
        return _player_page(request, user)
    return render_for_guest(request, "stats/guest.html", {"replays": _replays(request)})


@require_safe
@never_cache
@uses_preset_from_query
def player(request: HttpRequest, name: str) -> HttpResponse:
    user = User.objects.named(name).filter(is_active=True).first()
    if user is None:
        return render(request, "stats/no_such_player.html", status=404)
    return _player_page(request, user)


def _player_page(request: HttpRequest, user: User) -> HttpResponse:
    summary, reader = summary_of(user), account_of(request)
    replays = {result.round.game_id: result for result in _replays(request)} if user == reader else {}
    # A finished game shows its own Look back link. The replays left over are listed as unfinished games.
    games = [(game, replays.pop(game.id, None)) for game in history.recent_games(user)]
    context = {
        "player": user,
        "link": shareable_url(request, reverse("player", args=[user.username])),
        "is_own": user == reader,
        "may_add": reader and user != reader and not reader.contacts.filter(other=user).exists(),
        "figures": figures(summary),
        "win_rate": percent(summary.wins, summary.games),
        "streak_length": abs(summary.streak),
        "rank": Leaderboard().rank_of(summary) if summary.wins else None,
        "games": games,
        "replays": list(replays.values()),
        "chart": chart(history.recent_points(user)),
    }
    return render(request, "stats/player.html", context)


def _replays(request: HttpRequest) -> list[RoundResult]:
    return latest_of_each_game(identify(request), history.RECENT_GAMES)


@require_safe
@never_cache
@uses_preset_from_query
def leaderboard(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    friends, full_tables = request.GET.get("players") == "friends", request.GET.get("games") == "full"
    context: dict[str, object] = {
        "friends": friends,
        "full_tables": full_tables,
        "links": {
            "everyone": _link(False, full_tables),
            "friends": _link(True, full_tables),
            "all_games": _link(friends, False),
            "full_tables": _link(friends, True),
        },
    }
    if friends and not user:
        return render_for_guest(request, "stats/leaderboard.html", context)

    board = Leaderboard(full_tables, user if friends else None)
    start = Cursor.read(request.GET.get("from", ""))
    page, after = board.page(start)
    before = board.page_before(start) if start else None
    own = summary_of(user) if user else None
    own_place = board.place_of(own) if own else None
    rows, own_row = board.ranked(page, own)
    context |= {
        "rows": rows,
        "own_rows": [own_row] if own and own not in page else [],
        "top": before and _link(friends, full_tables),
        "previous": before and _link(friends, full_tables, before),
        "next": after and _link(friends, full_tables, after),
        "own_page": own_place and own not in page and _link(friends, full_tables, own_place),
    }
    return render(request, "stats/leaderboard.html", context)


def _link(friends: bool, full_tables: bool, start: Cursor | None = None) -> str:
    choices = {
        "players": friends and "friends",
        "games": full_tables and "full",
        "from": start and str(start),
    }
    query = urlencode({name: value for name, value in choices.items() if value})
    return reverse("leaderboard") + (f"?{query}{preset_query('&')}" if query else preset_query())
