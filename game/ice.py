"""The ICE servers that a player is given."""

import base64
import hmac

from django.conf import settings

from .protocol.outgoing import IceServer, IceServers


def ice_message(peer: str, now: float) -> IceServers:
    servers = [IceServer(settings.SWIPE_STUN_URLS)] if settings.SWIPE_STUN_URLS else []
    renew_in = None
    if has_relay() and settings.SWIPE_TURN_PASSWORD:
        login = settings.SWIPE_TURN_USERNAME, settings.SWIPE_TURN_PASSWORD
        servers.append(IceServer(settings.SWIPE_TURN_URLS, *login))
    elif has_relay():
        # coturn's `use-auth-secret` scheme: the name says when it lapses, and the password signs the name.
        username = f"{int(now) + settings.SWIPE_TURN_SECONDS}:{peer}"
        signature = hmac.digest(settings.SWIPE_TURN_SECRET.encode(), username.encode(), "sha1")
        servers.append(IceServer(settings.SWIPE_TURN_URLS, username, base64.b64encode(signature).decode()))
        renew_in = settings.SWIPE_TURN_SECONDS / 2
    return IceServers(servers, has_relay() and settings.SWIPE_RELAY_ONLY, renew_in)


def has_relay() -> bool:
    return bool(settings.SWIPE_TURN_URLS and (settings.SWIPE_TURN_SECRET or settings.SWIPE_TURN_PASSWORD))
