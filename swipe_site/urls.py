from django.contrib import admin
from django.urls import include, path

from . import health

urlpatterns = [
    path("healthz", health.healthz),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("game.urls")),
    path("", include("social.friends.urls")),
    path("", include("social.feedback.urls")),
    path("", include("stats.urls")),
]
