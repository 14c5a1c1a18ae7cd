"""Funtistics and the leaderboard as JSON."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import account_of
from accounts.models import User

from .figures import figures, summary_of
from .leaderboard import Cursor, Leaderboard

CHOICES = {"players": ("everyone", "friends"), "games": ("all", "full")}


@require_safe
@never_cache
def player(request: HttpRequest, name: str) -> JsonResponse:
    user = User.objects.named(name).filter(is_active=True).first()
    return JsonResponse(figures(summary_of(user))) if user else _error(404, "No player has that name.")


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> JsonResponse:
    query = request.GET.copy()
    for name, choices in CHOICES.items():
        if query.get(name, choices[0]) not in choices:
            return _error(400, f"`{name}` is {' or '.join(choices)}.")
    start = Cursor.read(query.get("from", ""))
    if "from" in query and not start:
        return _error(400, "`from` must be as it came in an answer's `next`.")
    friends_of = None
    if query.get("players") == "friends" and not (friends_of := account_of(request)):
        return _error(403, "Sign in to see your friends.")

    page, after = Leaderboard(query.get("games") == "full", friends_of).page(start)
    query["from"] = str(after)
    following = request.build_absolute_uri(f"{request.path}?{query.urlencode()}") if after else None
    return JsonResponse({"players": [figures(summary) for summary in page], "next": following})


def _error(status: int, message: str) -> JsonResponse:
    return JsonResponse({"error": message}, status=status)
