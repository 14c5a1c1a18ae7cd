from django.urls import path, re_path
from django.views.generic import RedirectView

from . import api, views

urlpatterns = [
    path("funtistics/", views.funtistics, name="funtistics"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.player, name="player"),
    # This catches a copied link with punctuation stuck to its end.
    re_path(r"^players/(?P<name>[^/]+)/[\s\S]", RedirectView.as_view(pattern_name="player")),
    path("api/leaderboard/", api.leaderboard),
    path("api/players/<str:name>/", api.player),
]
