"""The addresses at which people reach this server."""

import socket

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERYWHERE = ("0.0.0.0", "::")
LOOPBACK = ("127.0.0.1", "localhost", "[::1]", "0.0.0.0")

_home_network_url = ""


def listening_on(host: str, port: int) -> list[str]:
    """Notes where the server listens, and returns the lines that tell its host."""
    global _home_network_url
    if settings.SWIPE_URL:
        return [f"Swipe is running on port {port}, for {settings.SWIPE_URL}/"]
    lines = [f"Swipe is running at {own_address(host, port)}/"]
    if host in EVERYWHERE and (address := _home_network_address()):
        _home_network_url = f"http://{address}:{port}"
        lines.append(f"Phones on the same Wi-Fi: {_home_network_url}/")
    return lines


def own_address(host: str, port: int) -> str:
    """For a browser on the server's own machine."""
    name = "127.0.0.1" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def shareable_url(request: HttpRequest, path: str) -> str:
    """A link that works on other devices, even if this browser is on the server's own machine."""
    if settings.SWIPE_URL:
        return f"{settings.SWIPE_URL}{path}"
    if _home_network_url and split_domain_port(request.get_host())[0] in LOOPBACK:
        return _home_network_url + path
    return request.build_absolute_uri(path)


def _home_network_address() -> str | None:
    # Connecting a UDP socket sends nothing; it only makes the system choose the outgoing interface.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])
