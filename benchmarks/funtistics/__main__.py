"""Fills a PostgreSQL of its own, times each page over HTTP, and prints the table for the docs."""

import os
import platform
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import django
import psutil

from benchmarks.speed.servers import cpu_seconds
from tests.support.server import Server
from tests.support.services import Postgres

TARGET_MS = 50
WARM_UP, REQUESTS = 10, 100


def real_settings(folder: str, database: str) -> dict[str, str]:
    """The variables for them, with none that the caller may have set for a real site."""
    inherited = [name for name in os.environ if name.startswith("SWIPE_")]
    return dict.fromkeys([*inherited, "REDIS_URL", "EMAIL_URL"], "") | {
        "DJANGO_SETTINGS_MODULE": "swipe_site.settings",
        "SWIPE_DATA_DIR": folder,
        "DATABASE_URL": database,
    }


def main() -> int:
    with ExitStack() as stack:
        postgres = Postgres()
        stack.callback(postgres.remove)
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="swipe-bench-"))
        os.environ |= real_settings(folder, postgres.new_database())
        server = Server(Path(folder), DJANGO_SETTINGS_MODULE="swipe_site.settings")
        stack.callback(server.kill)
        server.start()
        django.setup()
        postmaster = (postgres.folder / "data/postmaster.pid").read_text().split()[0]
        return measure(server.port, [psutil.Process(server.process.pid), psutil.Process(int(postmaster))])


def measure(port: int, processes: list[psutil.Process]) -> int:
    from . import site  # It loads models.

    print("Making the rows. This takes a minute or two.", file=sys.stderr)
    rebuild_seconds = site.fill()
    print("| Page | Queries | Median ms | 95th percentile ms | CPU ms |\n|---|--:|--:|--:|--:|")
    slowest = 0.0
    for case in site.cases():
        for _ in range(WARM_UP):
            milliseconds(port, case.path, case.cookie)
        cpu_before = cpu_seconds(processes)
        times = [milliseconds(port, case.path, case.cookie) for _ in range(REQUESTS)]
        cpu = 1000 * (cpu_seconds(processes) - cpu_before) / REQUESTS
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"| {case.title} | {site.queries(case)} | {median:.0f} | {high:.0f} | {cpu:.0f} |", flush=True)
        slowest = max(slowest, high)
    print(f"\n{site.describe()}. `swipe rebuild_funtistics` took {rebuild_seconds:.0f} s.")
    print(
        f"{os.cpu_count()} cores, Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f}."
    )
    if slowest >= TARGET_MS:
        print(f"That misses the target of {TARGET_MS} ms.", file=sys.stderr)
    return int(slowest >= TARGET_MS)


def milliseconds(port: int, path: str, cookie: str) -> float:
    connection = HTTPConnection("127.0.0.1", port)
    began = time.perf_counter()
    connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
    answer = connection.getresponse()
    answer.read()
    taken = time.perf_counter() - began
    connection.close()
    assert answer.status == 200, f"{path} answered {answer.status}"
    return 1000 * taken


if __name__ == "__main__":
    sys.exit(main())
