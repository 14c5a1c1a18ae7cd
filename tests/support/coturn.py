"""A real coturn, which listens and relays on one address of this machine."""

import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

from .programs import free_port, need, until


class Coturn:
    """Runs on loopback, or in a `Namespace` on its address.

    `config` is the text of a turnserver.conf to try. Its addresses, port, secret and log are replaced, and
    its rules about peers stand. Without one, peers on loopback are let in.
    """

    def __init__(self, *flags, config=None, namespace=None):
        self.program = need("turnserver")
        self.enter = namespace.enter if namespace else []
        self.address = namespace.address if namespace else "127.0.0.1"
        self.port = free_port()
        self.secret = secrets.token_hex(16)
        self.url = f"turn:{self.address}:{self.port}"
        self.variables = {"SWIPE_TURN_URLS": self.url, "SWIPE_TURN_SECRET": self.secret}
        """What a server needs in its environment to use this relay."""
        self.flags = flags
        self.folder = Path(tempfile.mkdtemp(prefix="swipe-coturn-"))
        self.process = None
        self._configure(config or "use-auth-secret\nrealm=swipe.test\nallow-loopback-peers\nno-tls\nno-dtls")

    def _configure(self, config):
        own = {
            "listening-ip": self.address,
            "relay-ip": self.address,
            "listening-port": self.port,
            "static-auth-secret": self.secret,
            "relay-threads": 1,
            "log-file": "stdout",
            "pidfile": self.folder / "pid",
            "userdb": self.folder / "users",
        }
        replaced = {*own, "external-ip", "syslog"}
        if "use-auth-secret" not in config:
            del own["static-auth-secret"]
        lines = [line for line in config.splitlines() if line.split("=")[0].strip() not in replaced]
        lines += [*(f"{name}={value}" for name, value in own.items()), "no-cli", "verbose", ""]
        (self.folder / "turnserver.conf").write_text("\n".join(lines))

    def start(self):
        command = [*self.enter, self.program, "-c", self.folder / "turnserver.conf", *self.flags]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        until(self._is_listening, "coturn")
        return self

    def _is_listening(self):
        assert self.process.poll() is None, self.log
        # The process's own view, which is right inside a namespace too.
        sockets = Path(f"/proc/{self.process.pid}/net/udp").read_text().splitlines()[1:]
        return any(line.split()[1].endswith(f":{self.port:04X}") for line in sockets)

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)
