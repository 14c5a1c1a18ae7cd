"""Starts each kind of server afresh, on loopback."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from tests.support.programs import ROOT, free_port, is_listening, until
from tests.support.server import Server
from tests.support.services import Postgres, Redis

HERE = Path(__file__).parent
RELEASED = "e8a8d90"
TITLES = {
    "daphne": "Swipe on Daphne",
    "uvicorn": "Swipe on uvicorn",
    "released": f"Swipe's last release ({RELEASED})",
    "peer": "boardgame.io",
    "sqlite": "Swipe on Daphne and SQLite",
    "two": "Swipe on uvicorn, two processes",
    "scattered": "Swipe on uvicorn, two processes, no routing",
}


@dataclass
class Site:
    dialect: str
    ports: list[int]
    app: list[psutil.Process]
    postgres: list[psutil.Process] = field(default_factory=list)
    redis: list[psutil.Process] = field(default_factory=list)
    servers: list[Any] = field(default_factory=list)
    scattered: bool = False
    """Each table has seats on every process."""

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self.app)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    """With their children, living or not."""
    total = 0.0
    for parent in processes:
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
    return total


@contextmanager
def running(kind: str, **settings: str) -> Iterator[Site]:
    with ExitStack() as stack:
        yield _peer(stack) if kind == "peer" else _swipe(stack, kind, settings)


def _peer(stack: ExitStack) -> Site:
    port = free_port()
    # It would keep matches in files if FLATFILE_DIR were passed on.
    environment = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
    process = subprocess.Popen(["node", HERE / "peer/server.js", str(port)], env=environment)
    stack.enter_context(process)
    stack.callback(process.kill)
    until(lambda: is_listening(port), "boardgame.io")
    return Site("boardgame", [port], [psutil.Process(process.pid)])


def _swipe(stack: ExitStack, kind: str, settings: dict[str, str]) -> Site:
    site = Site("swipe", [], [], scattered=kind == "scattered")
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="swipe-bench-")))
    # The real settings, and none of those that the caller may have set for a real site.
    inherited = [name for name in os.environ if name.startswith("SWIPE_")]
    variables = dict.fromkeys([*inherited, "DATABASE_URL", "REDIS_URL", "EMAIL_URL"], "") | {
        "DJANGO_SETTINGS_MODULE": "swipe_site.settings",
        "SWIPE_DATA_DIR": str(folder),
        "SWIPE_RATE_LIMITS": "off",
        **settings,
    }
    if kind != "sqlite":
        postgres = Postgres(durable=True)
        stack.callback(postgres.remove)
        redis = Redis()
        stack.callback(redis.stop)
        variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        postmaster = (postgres.folder / "data/postmaster.pid").read_text().split()[0]
        site.postgres.append(psutil.Process(int(postmaster)))
        site.redis.append(psutil.Process(redis.process.pid))
    root = _unpack_release(folder / "release") if kind == "released" else ROOT
    program = "uvicorn" if kind in ("uvicorn", "two", "scattered") else "daphne"
    # A process that has just migrated holds freed memory, which would make its sockets look cheap.
    first = Server(folder, program=program, root=root, **variables)
    stack.callback(first.kill)
    first.start().kill()
    for _ in range(2 if kind in ("two", "scattered") else 1):
        server = Server(folder, program=program, root=root, **variables)
        stack.callback(_finish, server)
        server.start()
        site.servers.append(server)
        site.ports.append(server.port)
        site.app.append(psutil.Process(server.process.pid))
    return site


def _unpack_release(folder: Path) -> Path:
    archive = folder.with_suffix(".zip")
    subprocess.run(["git", "archive", "--output", archive, RELEASED], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)
    return folder


def _finish(server: Server) -> None:
    server.kill()
    if " ERROR " in server.log:
        raise SystemExit(f"The server logged an error:\n{server.log[-4000:]}")
