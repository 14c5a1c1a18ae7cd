"""Times the table on a slow phone, under this checkout and the previous release in turn."""

import argparse
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support import release
from tests.support.browser import launch
from tests.support.programs import ROOT
from tests.support.server import Server

from .visit import Timings, visit

FIGURES = {
    "cards": "From the link to cards, first visit, ms",
    "tap": "From a tap to its paint, ms",
    "state": "Drawing a new state, ms",
    "nodes": "Nodes in the page",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone", description=__doc__)
    parser.add_argument("--visits", type=int, default=5, help="to each release")
    parser.add_argument("--language", default="en", help="the browser's")
    arguments = parser.parse_args()
    before: Timings = defaultdict(list)
    now: Timings = defaultdict(list)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="swipe-phone-")))
        servers = []
        for name, root in ("before", release.unpack(folder / "release")), ("now", ROOT):
            (folder / name).mkdir()
            servers.append(Server(folder / name, root=root))
            stack.callback(servers[-1].kill)
            servers[-1].start()
        browser = launch(stack.enter_context(sync_playwright()), is_timed=True)
        for _ in range(arguments.visits):
            for server, samples in zip(servers, (before, now), strict=True):
                for figure, values in visit(browser, server, arguments.language).items():
                    samples[figure] += values
    print(f"| Median | Samples | {release.PREVIOUS} | Now | Ratio |\n|---|---|---|---|---|")
    for figure, title in FIGURES.items():
        old, new = median(before[figure]), median(now[figure])
        print(f"| {title} | {len(now[figure])} | {old:,.0f} | {new:,.0f} | {new / old:.2f} |")


main()
