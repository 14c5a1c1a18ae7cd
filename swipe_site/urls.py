from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from . import health, wrong_setups

urlpatterns = [
    path("healthz", health.healthz),
    path("connection/", wrong_setups.why_no_socket, name="why_no_socket"),
    re_path(r"^ws/", wrong_setups.socket_as_page),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("game.urls")),
    path("", include("social.friends.urls")),
    path("", include("social.feedback.urls")),
    path("", include("stats.urls")),
]
