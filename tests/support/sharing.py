"""`swipe serve --share` with stand-ins for the tunnel programs, and for Cloudflare's end of a tunnel."""

import json
import re
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import trustme

from .programs import ROOT, free_port, is_listening, until
from .server import Server

FAR_END = "{$DOMAIN} {\n\treverse_proxy {$APPS}\n}\n"


class Shared(Server):
    def __init__(self, data_dir, programs, far_port, **variables):
        self.runs_file, folder = data_dir / "runs", data_dir / "bin"
        own = {"PATH": str(folder), "TUNNEL_RUNS": str(self.runs_file), "TUNNEL_PORT": str(far_port)}
        # Its tries at the public address go to a proxy, so no name is looked up and nothing leaves loopback.
        own |= {"https_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": "", "PYTHONUTF8": "1"}
        super().__init__(data_dir, **own | variables)
        self.runs_file.touch()
        folder.mkdir()
        for name in programs:
            stand_in = ROOT / "tests/support/tunnel_stand_in.py"
            (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{stand_in}" {name} "$@"\n')
            (folder / name).chmod(0o700)

    def share(self, *tunnel):
        with self.log_path.open("a") as log:
            command = [
                sys.executable,
                ROOT / "manage.py",
                "serve",
                "--share",
                *tunnel,
                "--port",
                str(self.port),
            ]
            self.process = subprocess.Popen(
                command, cwd=self.data_dir, env=self.environment, stdout=log, stderr=log
            )
        return self

    @property
    def runs(self):
        return [json.loads(line) for line in self.runs_file.read_text().splitlines()]

    def link(self, count=1):
        def links():
            assert self.process.poll() is None, self.log
            return re.findall(r"^    (https://\S+)/$", self.log, re.MULTILINE)[count - 1 :]

        return until(links, "the link")[0]

    def has_left_nothing(self):
        running = [psutil.Process(run["pid"]) for run in self.runs if psutil.pid_exists(run["pid"])]
        return not is_listening(self.port) and all(each.status() == psutil.STATUS_ZOMBIE for each in running)


class Edge(ThreadingHTTPServer):
    """A proxy that answers for every quick tunnel itself: with each of `first`, and then with `status`.

    None hangs up."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _EdgeVisit)
        self.status, self.first, self.tries = 200, [], 0
        authority, self.context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("*.trycloudflare.com").configure_cert(self.context)
        authority.cert_pem.write_to_path(folder / "edge.pem")
        self.variables = {
            "https_proxy": f"http://127.0.0.1:{self.server_port}",
            "SSL_CERT_FILE": str(folder / "edge.pem"),
        }
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def answers(self, status, tries):
        self.status, enough = status, self.tries + tries
        until(lambda: self.tries >= enough, "tries at the public address")


class _EdgeVisit(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        if status := self.server.first.pop(0) if self.server.first else self.server.status:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with self.server.context.wrap_socket(self.connection, server_side=True) as secured:
                secured.recv(4096)
                secured.sendall(f"HTTP/1.1 {status} -\r\nContent-Length: 0\r\n\r\n".encode())
        self.server.tries += 1
