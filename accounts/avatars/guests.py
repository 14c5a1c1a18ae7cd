"""A guest who creates an account keeps their face."""

from django.http import HttpRequest, HttpResponse

from accounts.identity import AVATAR_COOKIE, identity_of
from accounts.models import User

from .design import design_for_name


def keep_face(request: HttpRequest, response: HttpResponse, new_account: User) -> None:
    guest = identity_of(request.COOKIES, None)
    design = guest.design or (guest.name and design_for_name(guest.name))
    if new_account.avatar or not design:
        return
    # Under the same name, a face that was drawn from it can go on being so.
    if guest.design or design != design_for_name(new_account.username):
        new_account.avatar = design
        new_account.save(update_fields=["avatar"])
    # On a shared tablet, the next new account should not get this design as well.
    response.delete_cookie(AVATAR_COOKIE)
