"""The two measurements: a number of tables on one kind of server, and memory over time."""

import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .driver import Stretch, loading
from .servers import Site, running

SEATS = 4
SECONDS_PER_MOVE = 2
SOAK_SAMPLES = 10


@dataclass(frozen=True)
class Result:
    kind: str
    tables: int
    paced: Stretch
    flat_out: Stretch | None
    dealt_bytes: float
    """For each socket, once the cards are dealt."""
    playing_bytes: float
    """For each socket, after the paced play."""


def measure(kind: str, tables: int, seconds: float, flat_out: float, profile: Path | None) -> Result:
    with running(kind) as site, loading(site) as load:
        # Whatever a process loads for its first table is not the cost of a socket.
        load.order("seat", count=len(site.ports))
        empty = site.memory()
        load.order("seat", count=tables)
        dealt = site.memory()
        load.order("warm")
        with _profiling(site, profile and profile / f"{kind}-{tables}-paced"):
            paced = load.order("pace", seconds=seconds, interval=SECONDS_PER_MOVE)
        playing = site.memory()
        raced = None
        if flat_out:
            with _profiling(site, profile and profile / f"{kind}-{tables}-flat-out"):
                raced = load.order("race", seconds=flat_out)
    sockets = tables * SEATS
    return Result(kind, tables, paced, raced, (dealt - empty) / sockets, (playing - empty) / sockets)


def soak(kind: str, tables: int, seconds: float) -> list[tuple[float, int]]:
    """Seconds and resident bytes. Between one sample and the next, every table gives way to a new one."""
    lifetime = seconds / SOAK_SAMPLES
    with running(kind) as site, loading(site) as load:
        load.order("seat", count=tables)
        samples = [(0.0, site.memory())]
        for _ in range(SOAK_SAMPLES):
            stretch = load.order("pace", seconds=lifetime, interval=SECONDS_PER_MOVE, lifetime=lifetime)
            samples.append((samples[-1][0] + stretch.seconds, site.memory()))
    return samples


@contextmanager
def _profiling(site: Site, name: Path | None) -> Iterator[None]:
    """Writes the stacks that held the interpreter, folded, as speedscope and flamegraph.pl read them."""
    if name is None or site.dialect != "swipe":
        yield
        return
    name.parent.mkdir(parents=True, exist_ok=True)
    program = shutil.which("py-spy", path=Path(sys.executable).parent) or "py-spy"
    options = ["--gil", "--nonblocking", "--nolineno", "--format=raw", f"--output={name}.txt"]
    with subprocess.Popen([program, "record", f"--pid={site.app[0].pid}", *options], stdout=2) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)
