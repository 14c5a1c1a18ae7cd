"""Times the table on a slow phone, under this checkout and an earlier release in turn."""

import argparse
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from tests.support.browser import launch
from tests.support.deployment import Caddy
from tests.support.programs import ROOT
from tests.support.release import unpack
from tests.support.server import Server

from .visit import Timings, visit

RELEASE = "e8a8d90"
# A lap takes twice as long as a first visit, and gives many samples.
LAPS = 2
FIGURES = {
    "direct cards": "Link to cards, directly, ms",
    "direct calm": "Link to a calm table, directly, ms",
    "caddy cards": "Link to cards, behind Caddy, ms",
    "caddy calm": "Link to a calm table, behind Caddy, ms",
    "direct files": "Files fetched",
    "direct kilobytes": "Kilobytes fetched",
    "direct nodes": "Nodes in the page",
    "direct tap": "From a tap to its paint, ms",
    "direct play": "From the yellow button to moving cards, ms",
    "direct state": "Drawing a new state, ms",
}


def serve(stack: ExitStack, root: Path, folder: Path) -> tuple[Any, dict[str, str]]:
    """A server, and its address by each route."""
    folder.mkdir()
    caddy = Caddy(folder)
    server = Server(folder, root=root, SWIPE_URL=caddy.url)
    stack.callback(server.kill)
    stack.callback(caddy.stop)
    caddy.start([server.start()])
    return server, {"direct": server.url, "caddy": caddy.url}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone", description=__doc__)
    parser.add_argument("--visits", type=int, default=5, help="to each release, by each route")
    parser.add_argument("--language", default="en", help="the browser's")
    parser.add_argument("--slowdown", type=float, default=4, help="of the phone's CPU, over this machine's")
    parser.add_argument("--release", default=RELEASE, help="the commit to compare with")
    arguments = parser.parse_args()
    before: Timings = defaultdict(list)
    now: Timings = defaultdict(list)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="swipe-phone-")))
        earlier = serve(stack, unpack(folder / "release", arguments.release), folder / "before")
        sites = [(before, *earlier), (now, *serve(stack, ROOT, folder / "now"))]
        browser = launch(stack.enter_context(sync_playwright()), is_timed=True)
        for number in range(arguments.visits):
            for route in "direct", "caddy":
                for samples, server, addresses in sites:
                    plays = route == "direct" and number < LAPS
                    timings = visit(
                        browser, server, addresses[route], arguments.language, arguments.slowdown, plays=plays
                    )
                    for figure, values in timings.items():
                        samples[f"{route} {figure}"] += values
    print(f"| Median | Samples | {arguments.release} | Now | Ratio |\n|---|---|---|---|---|")
    for figure, title in FIGURES.items():
        old, new = median(before[figure]), median(now[figure])
        print(f"| {title} | {len(now[figure])} | {old:,.0f} | {new:,.0f} | {new / old:.2f} |")


if __name__ == "__main__":
    main()
