"""Keeps a tunnel and a server going. The server is a process of its own, since it takes its address as it
starts, and a quick tunnel that is restarted has a new one."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

import swipe_site

from . import children, tunnels
from .notice import PUBLIC_STUN, notice
from .running import Tunnel

LONGEST_PAUSE_SECONDS = 30
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def share_on(port: int) -> None:
    """Returns on Ctrl-C."""
    if not (kinds := tunnels.installed()):
        raise CommandError(tunnels.how_to_get_one())
    session = Session(_unused(port))
    _on_ending(signal.default_int_handler)
    try:
        session.run(kinds)
    except KeyboardInterrupt:
        pass
    finally:
        _on_ending(signal.SIG_IGN)
        children.stop(*filter(None, [session.tunnel.process if session.tunnel else None, session.server]))
    # The terminal may be what has gone.
    with suppress(OSError):
        _say("\nSwipe is off the internet. Games are saved.")


def _on_ending(handler: Callable[[int, Any], Any] | int) -> None:
    for number in _ENDINGS:
        # Under nohup, a hang-up stays ignored.
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def _say(text: str) -> None:
    print(text, flush=True)


def _unused(port: int) -> int:
    """Before any tunnel opens, or it would put some other program on the internet."""
    with socket.socket() as caller:
        is_answered = port and caller.connect_ex(("127.0.0.1", port)) == 0
    with suppress(OSError):
        if not is_answered:
            with socket.create_server(("127.0.0.1", port)) as probe:
                return int(probe.getsockname()[1])
    raise CommandError(f"Could not listen on 127.0.0.1:{port}. Is it in use? Try another --port.")


class Session:
    def __init__(self, port: int) -> None:
        self.port = port
        self.tunnel: Tunnel | None = None
        self.server: subprocess.Popen[bytes] | None = None

    def run(self, kinds: list[tunnels.Kind]) -> None:
        tunnel = next(filter(None, map(self._open, kinds)), None)
        if tunnel is None:
            raise CommandError("No tunnel could be opened, so Swipe is not shared. Its own words are above.")
        self._serve(tunnel)
        pause = 1
        while True:
            opened_at = time.monotonic()
            while tunnel.is_running:
                self._wait(0.2)
            _say(f"{tunnel.kind.name} has stopped. Starting it again; games are saved.")
            tunnel.stop()
            if time.monotonic() - opened_at > LONGEST_PAUSE_SECONDS:
                pause = 1
            fresh = None
            while fresh is None:
                self._wait(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
                fresh = self._open(tunnel.kind)
            if fresh.address == tunnel.address:
                _say(f"Swipe is back at {fresh.address}/")
            else:
                _say("The address has changed, so everyone needs the new link.")
                self._serve(fresh)
            tunnel = fresh

    def _open(self, kind: tunnels.Kind) -> Tunnel | None:
        _say(f"Opening {kind.name}...")
        try:
            self.tunnel = Tunnel(kind, self.port, _say)
        except OSError as error:
            _say(f"{kind.program} could not be started: {error.strerror}.")
            return None
        if self.tunnel.opens():
            return self.tunnel
        self.tunnel.stop()
        _say(f"{kind.name} did not open.")
        return None

    def _serve(self, tunnel: Tunnel) -> None:
        if self.server:
            children.stop(self.server)
        own = {
            "SWIPE_URL": tunnel.address,
            # Both programs pass the Host on, and end X-Forwarded-For with the visitor's address.
            "SWIPE_PROXY_COUNT": "1",
            "SWIPE_STUN_URLS": " ".join(settings.SWIPE_STUN_URLS) or PUBLIC_STUN,
            # A line for each page would push the link off the screen.
            "SWIPE_LOG_LEVEL": os.environ.get("SWIPE_LOG_LEVEL") or "warning",
            "PYTHONPATH": os.pathsep.join(
                filter(None, [str(Path(swipe_site.__file__).parent.parent), os.environ.get("PYTHONPATH")])
            ),
        }
        command = [sys.executable, "-P", "-c", "from swipe_site.command import main; main()"]
        self.server = children.start([*command, "serve", "--port", str(self.port)], env=os.environ | own)
        while not self._is_answering():
            self._wait(0.2)
        _say(notice(tunnel))

    def _is_answering(self) -> bool:
        link = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            link.request("GET", "/healthz")
            return link.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            link.close()

    def _wait(self, seconds: float) -> None:
        assert self.server
        with suppress(subprocess.TimeoutExpired):
            self.server.wait(seconds)
            raise CommandError("The server has stopped, so the tunnel is closed too.")
