"""Keeps a tunnel and a server going. The server is a process of its own, since it takes its address as it
starts, and a quick tunnel that is restarted has a new one."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.invitations import first_admin_path
from swipe_site.settings.environment import switch

from . import children, tunnels
from .lookout import Lookout
from .notice import PUBLIC_STUN, notice
from .running import Tunnel

LONGEST_PAUSE_SECONDS = 30
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def share_on(port: int, chosen: str = "") -> None:
    """`chosen` may name a tunnel program. Returns on Ctrl-C."""
    if not (kinds := tunnels.installed(chosen)):
        raise CommandError(tunnels.how_to_get_one(chosen=chosen))
    session = Session(_free_port(port))
    _on_ending(signal.default_int_handler)
    try:
        session.run(kinds)
    except KeyboardInterrupt:
        pass
    finally:
        _on_ending(signal.SIG_IGN)
        children.stop(*(tunnel.process for tunnel in session.tunnels), *filter(None, [session.server]))
    # The terminal may have been closed.
    with suppress(OSError):
        _say("\nSwipe is off the internet. Games are saved.")


def _on_ending(handler: Callable[[int, Any], Any] | int) -> None:
    for number in _ENDINGS:
        # Under nohup, a hang-up stays ignored.
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def _say(text: str) -> None:
    print(text, flush=True)


def _free_port(port: int) -> int:
    """Checks that the port is free before a tunnel opens, or another program could be put on the internet."""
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
        self.tunnels: list[Tunnel] = []
        self.server: subprocess.Popen[bytes] | None = None
        self._pause = 1

    def run(self, kinds: list[tunnels.Kind]) -> None:
        tunnel = next(filter(None, map(self._open, kinds, [*kinds[1:], None])), None)
        if tunnel is None:
            raise CommandError("No tunnel could be opened, so Swipe is not shared. Its own words are above.")
        self._serve(tunnel)
        while True:
            opened_at = time.monotonic()
            fresh = self._watch(tunnel)
            ending = (
                "no longer answers, so a new one takes its place"
                if fresh
                else "has stopped. Starting it again"
            )
            _say(f"{tunnel.kind.name} {ending}; games are saved.")
            self._close(tunnel)
            if time.monotonic() - opened_at > LONGEST_PAUSE_SECONDS:
                self._pause = 1
            fresh = fresh or self._reopen(tunnel.kind)
            if fresh.address == tunnel.address:
                _say(f"Swipe is back at {fresh.address}/")
            else:
                _say("The address has changed, so everyone needs the new link.")
                self._serve(fresh)
            tunnel = fresh

    def _watch(self, tunnel: Tunnel) -> Tunnel | None:
        """Watches a tunnel. Returns None if its program stops, or a replacement if it is found dead.

        A new address signs everyone out, so a spare tunnel is opened first to prove that this computer is
        online. The old one is replaced only if it still fails after that.
        """
        lookout, spare = Lookout(tunnel.address, _say), None
        while tunnel.is_running:
            self._wait(0.2)
            if tunnel.kind.can_die_unseen:
                lookout.look()
            if lookout.sees_it_dead:
                if spare and spare.is_running and spare.is_connected:
                    return spare
                self._close(spare)
                _say("The link does not answer. If it stays so, Swipe will get a new one.")
                spare = self._open(tunnel.kind)
                lookout.give_it_time()
            elif spare and lookout.sees_it_alive:
                _say("The link works again.")
                self._close(spare, quietly=True)
                spare = None
        self._close(spare, quietly=True)
        return None

    def _reopen(self, kind: tunnels.Kind) -> Tunnel:
        while True:
            self._wait(self._pause)
            self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
            if tunnel := self._open(kind):
                return tunnel

    def _open(self, kind: tunnels.Kind, instead: tunnels.Kind | None = None) -> Tunnel | None:
        _say(f"Opening {kind.name}...")
        try:
            tunnel = Tunnel(kind, self.port, _say)
        except OSError as error:
            _say(f"{kind.program} could not be started: {error.strerror}.")
            return None
        self.tunnels.append(tunnel)
        if tunnel.opens(instead):
            return tunnel
        self._close(tunnel)
        _say(f"{kind.name} did not open.")
        return None

    def _close(self, tunnel: Tunnel | None, *, quietly: bool = False) -> None:
        if tunnel:
            tunnel.stop(quietly=quietly)
            self.tunnels.remove(tunnel)

    def _serve(self, tunnel: Tunnel) -> None:
        if self.server:
            children.stop(self.server)
        is_private = switch("SWIPE_PRIVATE", default=True)
        own = {
            "SWIPE_PRIVATE": "on" if is_private else "off",
            "SWIPE_URL": tunnel.address,
            # Both programs pass the Host on, and end X-Forwarded-For with the visitor's address.
            "SWIPE_PROXY_COUNT": "1",
            "SWIPE_STUN_URLS": " ".join(settings.SWIPE_STUN_URLS) or PUBLIC_STUN,
            # A line for each page would push the link off the screen.
            "SWIPE_LOG_LEVEL": os.environ.get("SWIPE_LOG_LEVEL") or "warning",
        }
        self.server = children.start_swipe(["serve", "--port", str(self.port)], own)
        while not self._is_answering():
            self._wait(0.2)
        admin_path = first_admin_path()
        connection.close()
        _say(notice(tunnel, admin_path, is_private=is_private))

    def _is_answering(self) -> bool:
        client = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            client.request("GET", "/healthz")
            return client.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            client.close()

    def _wait(self, seconds: float) -> None:
        assert self.server
        with suppress(subprocess.TimeoutExpired):
            self.server.wait(seconds)
            raise CommandError("The server has stopped, so the tunnel is closed too.")
