from django.urls import path, re_path

from .views import avatar, couple, help, home, install, learning, players, rules, score, table, words

_ROUND = r"games/(?P<game_id>[0-9a-f]{32})/rounds/(?P<number>[0-9]{1,9})/"

urlpatterns = [
    path("", home.home, name="home"),
    path("me/", players.me, name="me"),
    path("me/account/", players.answer_offer, name="answer_offer"),
    path("api/me/", players.as_json),
    path("avatar/", avatar.designer, name="avatar"),
    path("avatar/quick/", avatar.designer, {"quick": True}, name="quick_face"),
    path("help/", help.manual, name="help"),
    path("sound/", help.sound_check, name="sound_check"),
    path("rules/", rules.rules, name="rules"),
    path("learn/", learning.learn, name="learn"),
    re_path(rf"^{_ROUND}$", learning.look_back, name="look_back"),
    re_path(rf"^api/{_ROUND}$", learning.round_data, name="round_data"),
    path("score/", score.keeper, name="score"),
    path("score/tally/", score.tally, name="score_tally"),
    path("score/blank/", score.blank, name="score_blank"),
    path("t/<str:code>/", table.table, name="table"),
    path("t/<str:code>/move/", table.move, name="move"),
    path("t/<str:code>/add-player/", couple.add_player, name="add_player"),
    path("t/<str:code>/tv/", table.tv, name="tv"),
    path("t/<str:code>/qr.svg", table.qr_code, name="qr_code"),
    # This catches mangled links, so it must come after every other URL of a table.
    re_path(r"^t/(?P<code>[^/]+)(?P<rest>[\s\S]*)$", table.untidy_link),
    path("words/<str:language>/<str:fingerprint>.js", words.script, name="words"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("favicon.ico", install.favicon),
]
