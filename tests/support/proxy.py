"""A loopback proxy that can stop forwarding without closing anything, as a dead Wi-Fi link does."""

import socket
import threading
from contextlib import suppress


class StallingProxy:
    def __init__(self, server):
        self.target = server.port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.sockets = []
        self.dead = set()
        self.stalled = False
        threading.Thread(target=self._accept, daemon=True).start()

    def stall(self):
        """Connections that are open now, or are opened before `recover`, never carry anything again."""
        self.stalled = True
        self.dead.update(self.sockets)

    def recover(self):
        self.stalled = False

    def close(self):
        for each in [self.listener, *self.sockets]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                far = socket.create_connection(("127.0.0.1", self.target))
                self.sockets += [near, far]
                if self.stalled:
                    self.dead.update([near, far])
                for ends in ([near, far], [far, near]):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self.dead:
                    sink.sendall(data)
            if source not in self.dead:
                sink.shutdown(socket.SHUT_WR)
