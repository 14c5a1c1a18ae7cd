"""One run of a tunnel program."""

import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable

from swipe_site.monitoring.logs import printable

from . import children
from .tunnels import Kind

ADDRESS_SECONDS = 60
CONNECT_SECONDS = 10


class Tunnel:
    def __init__(self, kind: Kind, port: int, say: Callable[[str], None]) -> None:
        """Raises OSError."""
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

    def opens(self) -> bool:
        """Waits for its address, and a little longer for it to connect."""
        give_up_at = time.monotonic() + ADDRESS_SECONDS
        while (
            self.is_running
            and not self.address
            and (self.kind.asks_its_user or time.monotonic() < give_up_at)
        ):
            time.sleep(0.05)
        give_up_at = time.monotonic() + CONNECT_SECONDS
        while self.is_running and self.address and not self.is_connected and time.monotonic() < give_up_at:
            time.sleep(0.05)
        return self.is_running and bool(self.address)

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def stop(self) -> None:
        """Shows its last words, which say why it failed."""
        children.stop(self.process)
        self._reader.join(1)
        for line in list(self._last_lines):
            self._say(line)

    def _read(self) -> None:
        """To the end, since a program whose pipe is full stands still."""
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
