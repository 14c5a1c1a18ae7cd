"""One run of a tunnel program."""

import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from math import inf

from swipe_site.hosting.monitoring.logs import printable

from . import children
from .tunnels import QUICK, Kind

QUIET_SECONDS = 3.0
ADDRESS_SECONDS = 60
APPROVAL_SECONDS = 120.0
CONNECT_SECONDS = 10


class Tunnel:
    def __init__(self, kind: Kind, port: int, say: Callable[[str], None]) -> None:
        """Starts the program. Raises OSError."""
        self.kind = kind
        self.address = ""
        self.is_connected = False
        self._say = say
        self._last_lines: deque[str] = deque(maxlen=4)
        command = [kind.path() or kind.program, *kind.arguments(port)]
        self.process = children.start(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
        )
        self._reader = threading.Thread(target=self._read, name="tunnel", daemon=True)
        self._reader.start()

    def opens(self, instead: Kind | None = None) -> bool:
        """Waits for its address, and a little longer for it to connect. `instead` would be tried next."""
        self._wait_for(lambda: self.address, QUIET_SECONDS)
        if not self.kind.asks_its_user:
            self._wait_for(lambda: self.address, ADDRESS_SECONDS)
        elif self.is_running and not self.address:
            self._say(_waiting(self.kind, instead))
            self._wait_for(lambda: self.address, APPROVAL_SECONDS if instead else inf)
        if self.address:
            self._wait_for(lambda: self.is_connected, CONNECT_SECONDS)
        return self.is_running and bool(self.address)

    def _wait_for(self, sign: Callable[[], object], seconds: float) -> None:
        give_up_at = time.monotonic() + seconds
        while self.is_running and not sign() and time.monotonic() < give_up_at:
            time.sleep(0.05)

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def stop(self, *, quietly: bool) -> None:
        """Stops the program and, unless `quietly`, shows its last lines, which say why it failed."""
        children.stop(self.process)
        self._reader.join(1)
        for line in [] if quietly else list(self._last_lines):
            self._say(line)

    def _read(self) -> None:
        """Reads all of the program's output, since a program blocks when its pipe is full."""
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in filter(None, map(str.strip, lines)):
                if not self.address and (found := self.kind.address.search(line)):
                    self.address = found[0]
                self.is_connected = self.is_connected or bool(self.kind.connected.search(line))
                quoted = f"  {self.kind.program}: {printable(line[:300])}"
                if self.kind.asks_its_user and not self.address:
                    self._say(quoted)
                else:
                    self._last_lines.append(quoted)


def _waiting(kind: Kind, instead: Kind | None) -> str:
    other = instead or QUICK
    by_itself = f" After {APPROVAL_SECONDS:.0f} seconds Swipe will use it by itself." if instead else ""
    return (
        f"{kind.name} is waiting. If it has printed a link, open that and approve it.\n"
        f"Or use {other.program}: press Ctrl-C, and start again with `make share TUNNEL={other.program}` "
        f"or `--share {other.program}`.{by_itself}"
    )
