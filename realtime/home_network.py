"""Finds this computer's address on the home network. The default route is not used, since a VPN takes it."""

import re
import socket
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network

import psutil

_WIFI = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|cscotun|gpd|br-|bridge|virbr|lx[cd]br|veth|cni|podman|vboxnet)"
    r"|vpn|lynx|wireguard|tailscale|zerotier|mullvad|proton|warp|docker|vmnet|virtual",
    re.IGNORECASE,
)
_USUAL_AT_HOME = IPv4Network("192.168.0.0/16")


def home_address() -> str | None:
    """Read afresh at each call, since a laptop moves from one network to the next."""
    best = min(
        _candidates(),
        key=lambda each: (not _WIFI.match(each[0]), each[1] not in _USUAL_AT_HOME, each),
        default=None,
    )
    return str(best[1]) if best else None


def _candidates() -> Iterator[tuple[str, IPv4Address]]:
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family != socket.AF_INET or name not in working or _VIRTUAL.search(name):
                continue
            address = IPv4Address(entry.address)
            has_neighbours = not entry.ptp and entry.netmask != "255.255.255.255"
            if has_neighbours and not (address.is_loopback or address.is_link_local):
                yield name, address
