"""The addresses to print when the server starts."""

import socket

EVERYWHERE = ("0.0.0.0", "::")


def links(host: str, port: int, public_url: str) -> list[str]:
    if public_url:
        return [f"Swipe is running on port {port}, for {public_url}/"]
    if host not in EVERYWHERE:
        name = f"[{host}]" if ":" in host else host
        return [f"Swipe is running at http://{name}:{port}/"]
    lines = [f"Swipe is running at http://127.0.0.1:{port}/"]
    if address := _home_network_address():
        lines.append(f"Phones on the same Wi-Fi: http://{address}:{port}/")
    return lines


def _home_network_address() -> str | None:
    # Connecting a UDP socket sends nothing; it only makes the system choose the outgoing interface.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])
