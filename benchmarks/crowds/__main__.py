"""Plays at one table while a crowd asks for one costly thing over and over, and prints a Markdown table."""

import argparse
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.speed import report
from benchmarks.speed.driver import Load, loading
from benchmarks.speed.servers import running

from .kinds import CROWDS, Ask

SECONDS_PER_MOVE = 0.05
P99_TARGET_MS = 100


def beside(name: str, server: Any, load: Load, seconds: float) -> list[str]:
    """A refused move at the quiet table ends the run."""
    crowd, over = CROWDS[name], threading.Event()

    def keep_asking(ask: Ask) -> Counter[str]:
        answers: Counter[str] = Counter()
        while not over.is_set():
            answers[ask()] += 1
        return answers

    with ThreadPoolExecutor(crowd.size or 1) as threads:
        members = list(threads.map(crowd.member, [server] * crowd.size))
        asking = [threads.submit(keep_asking, ask) for ask in members]
        try:
            played = load.order("pace", seconds=seconds, interval=SECONDS_PER_MOVE)
        finally:
            over.set()
    answers = sum((each.result() for each in asking), Counter[str]())
    failed = any(answer.startswith("5") or answer == "unavailable" for answer in answers)
    return [
        *(name, str(crowd.size)),
        ", ".join(f"{times:,} × {answer}" for answer, times in sorted(answers.items())) or "-",
        *(f"{played.p50:.1f}", f"{played.p99:.1f}"),
        "**no**" if failed or played.p99 > P99_TARGET_MS else "yes",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowds", description=__doc__)
    parser.add_argument("crowds", nargs="*", help=f"any of {list(CROWDS)}")
    parser.add_argument("--seconds", type=float, default=15, help="of play beside each crowd")
    parser.add_argument("--server", choices=["daphne", "uvicorn", "sqlite"], default="daphne")
    options = parser.parse_args()
    if unknown := set(options.crowds) - CROWDS.keys():
        parser.error(f"there is no crowd called {unknown.pop()}")
    print(report.machine(), flush=True)
    with (
        running(options.server, SWIPE_RATE_LIMITS="on", SWIPE_PROXY_COUNT="1") as site,
        loading(site) as load,
    ):
        load.order("seat", count=1)
        rows = [beside(name, site.servers[0], load, options.seconds) for name in options.crowds or CROWDS]
    columns = ["Crowd", "At once", "Their answers", "p50 ms", "p99 ms", "Met"]
    print(report.table("A quiet table beside a crowd", columns, rows), end="")


main()
