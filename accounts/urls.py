"""Only those of allauth's pages that Swipe uses, at allauth's addresses."""

from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from realtime import lanes

from . import invitation_pages, languages, large_and_clear, reset, sign_in, views
from .avatars import views as avatars
from .sisters.redirects import form_may_leave_if_sent_by_sister as entry
from .stale_pages import for_guests

hashes_password = lanes.COSTLY.runs_posts

allauth_patterns = [
    path("", RedirectView.as_view(pattern_name="account")),
    path("login/", hashes_password(entry(for_guests(allauth.login))), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("signup/", hashes_password(entry(for_guests(sign_in.SignupView.as_view()))), name="account_signup"),
    path("invitation/", invitation_pages.invitation, {"for_admin": False}, name="invitation"),
    path("first-admin/", invitation_pages.invitation, {"for_admin": True}, name="first_admin"),
    # A mail scanner may have encoded the ?, which puts the key in the path.
    re_path(r"^invitation/[\s\S]", invitation_pages.invitation, {"for_admin": False}),
    re_path(r"^first-admin/[\s\S]", invitation_pages.invitation, {"for_admin": True}),
    path("reauthenticate/", hashes_password(entry(allauth.reauthenticate)), name="account_reauthenticate"),
    path("email/", views.change_email, name="account_email"),
    path("password/change/", views.change_password, name="account_change_password"),
    path("password/set/", views.change_password, name="account_set_password"),
    path("password/reset/", reset.ResetView.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        hashes_password(reset.NewPasswordView.as_view()),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("language/", languages.choose, name="choose_language"),
    path("large-and-clear/", large_and_clear.switch, name="large_and_clear"),
    path("avatars/person.svg", avatars.person, name="person_avatar"),
    path("avatars/robot.svg", avatars.robot, name="robot_avatar"),
    path("avatars/tv.svg", avatars.tv),
    path("account/", views.account, name="account"),
    path("account/data/", views.download, name="account_download"),
    path("account/delete/", views.delete, name="account_delete"),
    path("accounts/", include(allauth_patterns)),
    path("", include("accounts.sisters.urls")),
]
