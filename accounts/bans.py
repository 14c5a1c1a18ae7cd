"""Tells a banned player why they have been signed out."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from .models import User

TOLD = "told_of_ban"


def explanation(request: HttpRequest) -> HttpResponse | None:
    """Redirects a browser that was signed in to a banned account to the page that says so, once."""
    user_id = request.session.get(auth.SESSION_KEY)
    if user_id is None or request.user.is_authenticated or request.session.get(TOLD):
        return None
    if not User.objects.filter(pk=user_id, is_active=False).exists():
        return None
    request.session[TOLD] = True
    return redirect("account_inactive")
