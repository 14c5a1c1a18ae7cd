"""Two app processes, a Redis and a PostgreSQL, and the killing of them."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tests.support.programs import until
from tests.support.server import Server
from tests.support.services import Postgres, Redis

PROCESSES = 2
LONGEST_DOWN_SECONDS = 1


class Victim(NamedTuple):
    kind: str
    kill: Callable[[], None]
    revive: Callable[[], None]
    longest_life: float
    """In seconds. Nothing moves without the database, so it is given the longest."""


class Site:
    def __init__(self, servers: list[Any], redis: Any, postgres: Any) -> None:
        self.servers = servers
        self.kills: Counter[str] = Counter()
        self.victims = [
            *(Victim("app", server.kill, partial(_revive, server), 8) for server in servers),
            Victim("Redis", redis.stop, redis.start, 10),
            Victim("PostgreSQL", postgres.stop, postgres.start, 14),
        ]
        self._counting, self._closed = threading.Lock(), threading.Event()

    def any_server(self) -> Any:
        return random.choice(self.servers)

    def storm(self, until_kills: int) -> None:
        """Each victim dies on a clock of its own, so outages overlap. Returns with all running again."""
        with ThreadPoolExecutor(len(self.victims)) as threads:
            self._closed.clear()
            try:
                list(threads.map(partial(self._torment, until_kills), self.victims))
            finally:
                self.calm()

    def calm(self) -> None:
        self._closed.set()

    def _torment(self, until_kills: int, victim: Victim) -> None:
        while not self._closed.wait(random.uniform(0, victim.longest_life)):
            with self._counting:
                if self._closed.is_set():
                    return
                self.kills[victim.kind] += 1
                if self.kills.total() >= until_kills:
                    self._closed.set()
            victim.kill()
            time.sleep(random.uniform(0, LONGEST_DOWN_SECONDS))
            victim.revive()


def _revive(server: Any) -> None:
    """As a supervisor would: a process that loses its database while it starts may give up."""

    def is_ready() -> bool:
        if server.process.poll() is not None:
            server.start(wait=False)
        with suppress(OSError):
            return bool(server.health() == 200)
        return False

    until(is_ready, "the app to start again", seconds=180)


@contextmanager
def running(folder: Path, program: str) -> Iterator[Site]:
    with ExitStack() as stack:
        postgres = Postgres(durable=True)
        stack.callback(postgres.remove)
        redis = Redis()
        stack.callback(redis.stop)
        shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        servers = [Server(folder, program=program, **shared) for _ in range(PROCESSES)]
        for server in servers:
            stack.callback(server.kill)
            server.start()
        yield Site(servers, redis, postgres)
