"""Sockets that know whose they are."""

from django.conf import settings

from realtime import database
from realtime.socket import JsonSocket

from .identity import Identity, identify_cookies


class IdentifiedSocket(JsonSocket):
    """A subclass that overrides `opened` or `closed` calls these too."""

    identity: Identity

    async def admit(self, cookies: dict[str, str]) -> bool:
        if settings.SESSION_COOKIE_NAME not in cookies:
            self.identity = identify_cookies(cookies)
            return True
        try:
            self.identity = await database.run(identify_cookies, cookies)
        except database.Unavailable:
            return False
        return True
