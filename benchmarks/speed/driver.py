"""Drives the load generator in load/, and reads the meters around each of its orders."""

import json
import select
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from .servers import HERE, Site, cpu_seconds

PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Stretch:
    """A stretch of play. Delays are in milliseconds."""

    moves: int
    seconds: float
    p50: float
    p99: float
    frame_bytes: float
    cpu_seconds: dict[str, float]

    @property
    def moves_per_second(self) -> float:
        return self.moves / self.seconds

    def cpu_per_move(self, part: str = "app") -> float:
        return 1000 * self.cpu_seconds[part] / self.moves


class Load:
    def __init__(self, site: Site, generator: "subprocess.Popen[str]") -> None:
        self._generator = generator
        self._parts = {
            "app": site.app,
            "postgres": site.postgres,
            "redis": site.redis,
            "load": [psutil.Process(generator.pid)],
        }

    def order(self, order: str, **fields: float) -> Stretch:
        orders, answers = self._generator.stdin, self._generator.stdout
        assert orders
        assert answers
        before = self._meters()
        print(json.dumps({"order": order, **fields}), file=orders, flush=True)
        answered, _, _ = select.select([answers], [], [], fields.get("seconds", 0) + PATIENCE_SECONDS)
        if not answered or not (answer := answers.readline()):
            raise SystemExit(f"The load generator did not finish {order!r}.")
        used = {part: seconds - before[part] for part, seconds in self._meters().items()}
        return Stretch(**json.loads(answer), cpu_seconds=used)

    def _meters(self) -> dict[str, float]:
        return {part: cpu_seconds(processes) for part, processes in self._parts.items()}


@contextmanager
def loading(site: Site) -> Iterator[Load]:
    target = json.dumps({"dialect": site.dialect, "ports": site.ports, "scattered": site.scattered})
    command = ["node", str(HERE / "load/main.js"), target]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as generator:
        try:
            yield Load(site, generator)
        finally:
            generator.kill()
