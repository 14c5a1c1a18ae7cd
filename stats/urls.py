from django.urls import path

from . import api, views

urlpatterns = [
    path("funtistics/", views.funtistics, name="funtistics"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.player, name="player"),
    path("api/leaderboard/", api.leaderboard),
    path("api/players/<str:name>/", api.player),
]
