"""A player's figures and results, for "Download my data"."""

from django.db.models import F

from accounts import export
from accounts.models import User
from game.models import Appearance
from game.models.summary import COUNTED_EACH_ROUND

from .figures import figures, summary_of


@export.section("funtistics")
def funtistics(user: User) -> object:
    return figures(summary_of(user))


@export.section("games")
def games(user: User) -> object:
    results = user.game_results.order_by("pk")
    about = {name: F(f"game__{name}") for name in ("ended_at", "full_table")}
    return results.values("game", "total", "won", **about)


@export.section("seats_played")
def seats_played(user: User) -> object:
    about = {name: F(f"round__{name}") for name in ("game", "number", "deal", "moves")}
    appearances = Appearance.objects.filter(player__user=user).order_by("pk")
    return appearances.values("seat", "since", "by_robot", **about)


@export.section("rounds")
def rounds(user: User) -> object:
    about = {name: F(f"round__{name}") for name in ("game", "number", "ended_at")}
    return user.round_results.order_by("pk").values(*COUNTED_EACH_ROUND, **about)
