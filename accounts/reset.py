"""The "Forgot your password?" pages and mail."""

import re
from typing import Any
from urllib.parse import urlencode

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.account.views._password_reset import INTERNAL_RESET_SESSION_KEY
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from . import fields
from .bent_links import RESET_KEY
from .languages import language_for_mail
from .mail import send_mail_later
from .mail_server import has_mail_server
from .models import User
from .names import name_key

TOO_MANY = _("Too many links were asked for. Look in your mail for the last one, or try again in 15 minutes.")
TOO_MANY_WITHOUT_MAIL = _("Too many links were asked for. Whoever runs this server can give you one.")
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
TABLE_PATH = re.compile(r"/t/[A-Za-z0-9]{3,16}/")


def reset_path(user: User) -> str:
    return _key_path(user_pk_to_url_str(user), default_token_generator.make_token(user))


def _key_path(uidb36: str, key: str) -> str:
    return reverse("account_reset_password_from_key", kwargs={"uidb36": uidb36, "key": key})


def own_origin(request: HttpRequest) -> str:
    """The origin for a mailed link. The Host header cannot be trusted, since the requester writes it."""
    if settings.SWIPE_URL:
        return str(settings.SWIPE_URL)
    if _LOOPBACK.fullmatch(request.get_host()):
        return f"http://{request.get_host()}"
    # The address of our own end of the connection.
    address, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


class ResetForm(forms.Form):
    # allauth's view knows the field by this name.
    email = fields.name_or_email_field()

    def clean_email(self) -> str:
        self.users = User.objects.known_as(self.cleaned_data["email"]).filter(is_active=True)
        # The rate limit counts by this value.
        return name_key(self.cleaned_data["email"])

    def save(self, request: HttpRequest) -> None:
        table = request.POST.get("next", "")
        query = "?" + urlencode({"next": table}) if TABLE_PATH.fullmatch(table) else ""
        for user in self.users.exclude(email=""):
            link = own_origin(request) + reset_path(user) + query
            with translation.override(language_for_mail(user)):
                body = render_to_string("account/reset_mail.txt", {"name": user.username, "link": link})
                send_mail_later(str(_("Reset your Swipe password")), body, user.email)


class ResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: ResetForm) -> HttpResponse:
        # An attacker cannot lock the owner out: the links already mailed last longer than the limit does.
        if not ratelimit.consume(self.request, action="reset_password", key=form.cleaned_data["email"]):
            form.add_error(None, TOO_MANY if has_mail_server() else TOO_MANY_WITHOUT_MAIL)
            return render(self.request, self.template_name, self.get_context_data(form=form), status=429)
        form.save(self.request)
        # `next` is passed along, to be followed after the reset.
        return redirect(self.passthrough_next_url(reverse("account_reset_password_done")))


class NewPasswordView(allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    """Keeps each account's reset key in a cookie of its own.

    allauth keeps the key in the session, which holds only one and is emptied at a change of account. That
    would stop a parent from resetting several children's passwords.
    """

    def dispatch(self, request: HttpRequest, uidb36: str, key: str, **kwargs: Any) -> Any:
        cookie = f"swipe_reset_{uidb36}"
        if stuck_on := re.fullmatch(rf"({RESET_KEY}).+", key):
            return redirect(self.passthrough_next_url(_key_path(uidb36, stuck_on[1])))
        if key == self.reset_url_key and cookie in request.COOKIES:
            request.session[INTERNAL_RESET_SESSION_KEY] = request.COOKIES[cookie]
        response = super().dispatch(request, uidb36, key, **kwargs)
        if key != self.reset_url_key and response.status_code == 302:
            response.set_cookie(
                cookie,
                key,
                max_age=settings.PASSWORD_RESET_TIMEOUT,
                path=_key_path(uidb36, self.reset_url_key),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


class NewPasswordForm(fields.NewPasswordMixin):
    password1 = fields.new_password_field(_("New password"))

    def __init__(self, *args: Any, user: User, temp_key: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def save(self) -> None:
        get_adapter().set_password(self.user, self.cleaned_data["password1"])
