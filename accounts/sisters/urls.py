from allauth.idp.oidc import views as provider
from django.http import Http404
from django.urls import include, path
from django.views.defaults import page_not_found
from django.views.generic import RedirectView

from realtime import lanes

from . import views
from .redirects import form_may_leave

urlpatterns = [
    path("accounts/oidc/<slug:provider_id>/login/", views.sign_in, name="openid_connect_login"),
    path("accounts/oidc/<slug:provider_id>/login/callback/", views.callback, name="openid_connect_callback"),
    path(
        "accounts/3rdparty/", RedirectView.as_view(pattern_name="account"), name="socialaccount_connections"
    ),
    path(
        "accounts/3rdparty/signup/",
        lanes.COSTLY.runs_posts(views.ChooseNameView.as_view()),
        name="socialaccount_signup",
    ),
    path("accounts/3rdparty/login/cancelled/", views.cancelled, name="socialaccount_login_cancelled"),
    path("account/link/", form_may_leave(views.link), name="sister_link"),
    path("account/unlink/", views.unlink, name="sister_unlink"),
    # These override allauth's own URLs. No sister game signs in by device code.
    path("identity/o/authorize", form_may_leave(provider.authorization)),
    path("identity/o/logout", form_may_leave(provider.logout)),
    # A sister game's secret is hashed, as a password is.
    path("identity/o/api/token", lanes.COSTLY.runs(provider.token)),
    path("identity/o/api/revoke", lanes.COSTLY.runs(provider.revoke)),
    path("identity/o/api/device/code", lanes.COSTLY.runs(provider.device_code)),
    path("identity/o/device", page_not_found, {"exception": Http404()}),
    path("", include("allauth.idp.urls")),
]
