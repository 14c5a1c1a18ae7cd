"""A network with no way out, for programs that would otherwise use every interface they find."""

import shlex
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from .programs import need, until

# A socket belongs to the namespace that it was made in, whichever process then holds it.
HAND_OUT_A_SOCKET = (
    "import socket; made = socket.socket(); socket.send_fds(socket.socket(fileno=0), [b'.'], [made.fileno()])"
)


class Namespace:
    """Loopback, and one cable with both ends inside. Put `enter` before a command to run it there."""

    address = "10.77.0.1"

    def __init__(self):
        self._make(need("unshare"), "--user", "--map-root-user", "--net")
        self._run(
            "link add near type veth peer name far",
            "link set near addrgenmode none",
            "link set far addrgenmode none",
            "link set near up",
            "link set far up",
        )
        self.move_to(self.address)

    def _make(self, *unshare):
        self.ip = need("ip")
        command = [*unshare, "sh", "-c", "echo made; exec cat"]
        self.holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self.holder.stdout.readline():
            pytest.skip("this system does not allow a network namespace")
        self.enter = [
            need("nsenter"),
            f"--target={self.holder.pid}",
            "--user",
            "--net",
            "--preserve-credentials",
        ]
        self.listeners = {}
        self._run("link set lo up")

    def _run(self, *commands):
        subprocess.run(
            [*self.enter, self.ip, "-batch", "-"], input="\n".join(commands), text=True, check=True
        )

    def move_to(self, address):
        """Gives up the old address, as a phone does between two networks."""
        self.address = address
        # A browser that has no camera permission uses only the interface of the default route.
        self._run(
            "address flush dev near", f"address add {address}/24 dev near", "route add default dev near"
        )

    def enclosed(self, program, folder):
        """A script, in `folder`, that runs this program inside."""
        script = folder / Path(program).name
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.enter, str(program)])} "$@"\n')
        script.chmod(0o755)
        return script

    def let_in(self, server):
        """Makes a server on this machine's loopback answer at the same address inside."""
        if server.port not in self.listeners:
            self._bridge(server.port, self._socket(), socket.socket)

    def let_out(self, port):
        """Makes a program inside answer on this machine's loopback, once it has started."""
        self._bridge(port, socket.socket(), self._socket, waits=True)

    def _socket(self):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            subprocess.run([*self.enter, sys.executable, "-c", HAND_OUT_A_SOCKET], stdin=theirs, check=True)
            return socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])

    def _bridge(self, port, listener, new_socket, *, waits=False):
        def connect():
            onward = new_socket()
            if waits:
                until(lambda: onward.connect_ex(("127.0.0.1", port)) == 0, f"port {port}")
            else:
                onward.connect_ex(("127.0.0.1", port))
            return onward

        listener.bind(("127.0.0.1", port))
        listener.listen()
        self.listeners[port] = listener
        _in_background(_forward, listener, connect)

    def close(self):
        for listener in self.listeners.values():
            listener.shutdown(socket.SHUT_RDWR)
            listener.close()
        self.holder.communicate()


class Home(Namespace):
    """A second network, at the far end of the first one's cable, whose upload can be counted and held."""

    address = "10.77.0.2"

    def __init__(self, first):
        self._make(*first.enter, need("unshare"), "--net")
        first._run(f"link set far netns {self.holder.pid}")
        self._run(
            "link set far addrgenmode none",
            "link set far up",
            f"address add {self.address}/24 dev far",
            "route add default dev far",
        )

    def uploaded_bits(self):
        """All that has left so far, with its headers."""
        counts = Path(f"/proc/{self.holder.pid}/net/dev").read_text().partition("far:")[2].split()
        return 8 * int(counts[8])

    @contextmanager
    def upload_held_to(self, bits):
        """So many a second, behind a queue of a fifth of a second."""
        queue = ["tbf", "rate", f"{bits}bit", "burst", "4kb", "latency", "200ms"]
        subprocess.run([*self.enter, need("tc"), "qdisc", "add", "dev", "far", "root", *queue], check=True)
        yield
        subprocess.run([*self.enter, need("tc"), "qdisc", "delete", "dev", "far", "root"], check=True)


def _in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _forward(listener, connect):
    with suppress(OSError):
        while True:
            _in_background(_join, listener.accept()[0], connect)


def _join(accepted, connect):
    with accepted, suppress(OSError), connect() as onward:
        _in_background(_copy, accepted, onward)
        _copy(onward, accepted)


def _copy(source, sink):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
