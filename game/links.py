"""The addresses at which people reach this server."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from realtime.home_network import home_address

EVERYWHERE = ("0.0.0.0", "::")
LOOPBACK = ("127.0.0.1", "localhost", "[::1]", "0.0.0.0")

_port_open_to_all: int | None = None


def listening_on(host: str, port: int) -> list[str]:
    """Notes where the server listens, and returns the lines that tell its host."""
    global _port_open_to_all
    if settings.SWIPE_URL:
        return [f"Swipe is running on port {port}, for {settings.SWIPE_URL}/"]
    lines = [f"Swipe is running at {own_address(host, port)}/"]
    _port_open_to_all = port if host in EVERYWHERE else None
    if url := _home_network_url():
        lines.append(f"Phones on the same Wi-Fi: {url}/")
    return lines


def own_address(host: str, port: int) -> str:
    """The server's address for a browser on the same machine."""
    name = "127.0.0.1" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def shareable_url(request: HttpRequest, path: str) -> str:
    """A link that works on other devices, even if this browser is on the server's own machine."""
    if settings.SWIPE_URL:
        return f"{settings.SWIPE_URL}{path}"
    if split_domain_port(request.get_host())[0] in LOOPBACK and (url := _home_network_url()):
        return url + path
    return request.build_absolute_uri(path)


def _home_network_url() -> str | None:
    address = _port_open_to_all and home_address()
    return f"http://{address}:{_port_open_to_all}" if address else None
