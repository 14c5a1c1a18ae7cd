"""A network with no way out, for programs that would otherwise use every interface they find."""

import socket
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from .programs import need

# A socket belongs to the namespace that it was made in, whichever process then holds it.
HAND_OUT_A_SOCKET = (
    "import socket; made = socket.socket(); socket.send_fds(socket.socket(fileno=0), [b'.'], [made.fileno()])"
)


class Namespace:
    """Loopback, and one cable with both ends inside. Put `enter` before a command to run it there."""

    address = "10.77.0.1"

    def __init__(self):
        self.ip = need("ip")
        command = [need("unshare"), "--user", "--map-root-user", "--net", "sh", "-c", "echo made; exec cat"]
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
        self._run(
            "link set lo up",
            "link add near type veth peer name far",
            "link set near addrgenmode none",
            "link set far addrgenmode none",
            "link set near up",
            "link set far up",
        )
        self.move_to(self.address)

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

    def let_in(self, server):
        """Makes a server on this machine's loopback answer at the same address inside."""
        if server.port in self.listeners:
            return
        ours, theirs = socket.socketpair()
        with ours, theirs:
            subprocess.run([*self.enter, sys.executable, "-c", HAND_OUT_A_SOCKET], stdin=theirs, check=True)
            listener = socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])
        listener.bind(("127.0.0.1", server.port))
        listener.listen()
        self.listeners[server.port] = listener
        _in_background(_forward, listener, server.port)

    def close(self):
        for listener in self.listeners.values():
            listener.shutdown(socket.SHUT_RDWR)
            listener.close()
        self.holder.communicate()


def _in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _forward(listener, port):
    with suppress(OSError):
        while True:
            _in_background(_join, listener.accept()[0], port)


def _join(inside, port):
    with inside, suppress(OSError), socket.create_connection(("127.0.0.1", port)) as outside:
        _in_background(_copy, inside, outside)
        _copy(outside, inside)


def _copy(source, sink):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
