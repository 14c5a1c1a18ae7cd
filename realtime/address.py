"""Whose address a request comes from, for rate limits."""

import ipaddress
from collections.abc import Mapping
from typing import Any

from django.conf import settings


def client_address(peer: str, forwarded_for: str) -> str:
    """Counts proxies from the right of X-Forwarded-For: a client can write anything on its left."""
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
    count = settings.SWIPE_PROXY_COUNT
    text = hops[-count] if 0 < count <= len(hops) else peer
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return peer
    if isinstance(address, ipaddress.IPv6Address):
        # One home has a whole /64, so it counts as one address.
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False).network_address)
    return str(address)


def scope_address(scope: Mapping[str, Any]) -> str:
    forwarded = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    return client_address((scope.get("client") or [""])[0], b",".join(forwarded).decode("latin-1"))
