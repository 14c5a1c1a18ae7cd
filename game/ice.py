"""The ICE servers that a player is given."""

import base64
import hmac

from django.conf import settings

from .protocol.outgoing import IceServer, IceServers


def ice_message(peer: str, now: float) -> IceServers:
    servers = [IceServer(settings.SWIPE_STUN_URLS)] if settings.SWIPE_STUN_URLS else []
    has_relay = bool(settings.SWIPE_TURN_URLS and settings.SWIPE_TURN_SECRET)
    if has_relay:
        # coturn's `use-auth-secret` scheme: the name says when it lapses, and the password signs the name.
        username = f"{int(now) + settings.SWIPE_TURN_SECONDS}:{peer}"
        signature = hmac.digest(settings.SWIPE_TURN_SECRET.encode(), username.encode(), "sha1")
        credential = base64.b64encode(signature).decode()
        servers.append(IceServer(settings.SWIPE_TURN_URLS, username, credential))
    renew_in = settings.SWIPE_TURN_SECONDS / 2 if has_relay else None
    return IceServers(servers, has_relay and settings.SWIPE_RELAY_ONLY, renew_in)
