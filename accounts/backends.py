from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from .models import User


class NameOrEmailBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_: Any
    ) -> User | None:
        """A banned player is returned too, so that the form can say why it refuses them."""
        if not username or not password:
            return None
        users = list(User.objects.known_as(username))
        if not users:
            # An unknown email must take as long as a wrong password.
            User().set_password(password)
        return next((user for user in users if user.check_password(password)), None)
