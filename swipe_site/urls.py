from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path, re_path
from django.views.generic import RedirectView

from accounts.family_only import accounts_only_if_private
from realtime import lanes
from stats import urls as stats

from .hosting import health, outage_page, wrong_setups

handler500 = outage_page.server_error

# Only the Funtistics page is open to guests on a family-only site, since it shows nobody else's figures.
figures = [
    page
    if page.name == "funtistics"
    else URLPattern(page.pattern, accounts_only_if_private(page.callback), page.default_args, page.name)
    for page in stats.urlpatterns
]


@lanes.COSTLY.runs_posts
def admin_login(request: HttpRequest) -> HttpResponse:
    return admin.site.login(request)


urlpatterns = [
    path("healthz", health.healthz),
    path("connection/", wrong_setups.why_no_socket, name="why_no_socket"),
    re_path(r"^ws/", wrong_setups.socket_as_page),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/login/", admin_login),
    path("admin/", include("swipe_site.hosting.site_check.urls")),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    # This comes before game.urls, which treats any other address under a table as a mangled link.
    path("", include("social.families.urls")),
    path("", include("game.urls")),
    path("", include("social.friends.urls")),
    path("", include("social.feedback.urls")),
    path("", include(figures)),
]
