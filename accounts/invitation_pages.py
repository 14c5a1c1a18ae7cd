"""The view that an invitation's link opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from . import invitations
from .bent_links import invitation_key
from .identity import account_of


@never_cache
def invitation(request: HttpRequest, *, for_admin: bool) -> HttpResponse:
    user = account_of(request)
    if user and not for_admin:
        text = _("You are signed in as %(name)s already. To use another account, sign out first.")
        messages.info(request, text % {"name": user.username})
        return redirect("/")
    if user and user.is_superuser:
        return redirect("admin:index")
    found = invitations.usable(invitation_key(request.get_full_path())).filter(makes_admin=for_admin).first()
    if found is None:
        return invitations.used_up_page(request, for_admin=for_admin)
    request.session[invitations.IN_SESSION] = found.key
    if user is None:
        return redirect(reverse("account_signup") + (f"?next={reverse('admin:index')}" if for_admin else ""))
    if request.method != "POST":
        return render(request, "account/become_admin.html")
    with invitations.using_up(request) as admit:
        admit(user)
    return redirect("admin:index")
