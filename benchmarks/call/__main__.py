"""Measures one phone-sized Chromium in calls of several sizes, under this checkout and an earlier release."""

import argparse
import os
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.support.calls import launch_in
from tests.support.namespace import Home, Namespace
from tests.support.programs import ROOT
from tests.support.release import unpack
from tests.support.server import Server

from .recordings import film, voice
from .sitting import MOST_SEATS, Figures, Sitting

RELEASE = "e8a8d90"
HELD_BITS = 300_000
HEADINGS = (
    "People | Release | CPU, % of a core | Upload, kbit/s | Pixels decoded / shown | Pictures, at frames/s | "
    "Worst voice, % arrived / in time | Tap without / with the call, ms | Machine idle, %"
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.call", description=__doc__)
    parser.add_argument("--people", type=int, nargs="+", default=[2, 4, 8, 12], help="the sizes of call")
    parser.add_argument("--seconds", type=int, default=8, help="to let a call settle, and then to measure it")
    parser.add_argument("--release", default=RELEASE, help="the commit to compare with, or an empty string")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="swipe-call-")))
        outside = stack.enter_context(closing(Namespace()))
        home = stack.enter_context(closing(Home(outside)))
        roots = (
            {arguments.release: unpack(folder / "release", arguments.release)} if arguments.release else {}
        )
        servers = {name: serve(stack, root, folder / name) for name, root in (roots | {"Now": ROOT}).items()}
        for server in servers.values():
            home.let_in(server)
            outside.let_in(server)
        devices = (
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-video-capture={film(folder / 'film.y4m')}",
            f"--use-file-for-fake-audio-capture={voice(folder / 'voice.wav')}",
        )
        playwright = stack.enter_context(sync_playwright())
        phones = launch_in(home, playwright, Path(tempfile.mkdtemp(dir=folder)), devices)
        others = launch_in(outside, playwright, Path(tempfile.mkdtemp(dir=folder)), devices)
        print(f"| {HEADINGS} |\n{'|---' * (HEADINGS.count('|') + 1)}|")
        for people in arguments.people:
            for name, server in servers.items():
                # In the earlier release, only those with a seat could share.
                if name == "Now" or people <= MOST_SEATS:
                    with closing(Sitting(phones, others, home, server, people)) as sitting:
                        put_last(others)
                        run(sitting, people, name, arguments.seconds)


def serve(stack: ExitStack, root: Path, folder: Path) -> Any:
    folder.mkdir()
    server = Server(folder, root=root)
    stack.callback(server.kill)
    return server.start()


def put_last(browser: Browser) -> None:
    """When the cores run out, the stand-ins wait and the phone does not."""
    for process in browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]:
        for thread in Path(f"/proc/{process['id']}/task").glob("*"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, int(thread.name), 10)


def run(sitting: Sitting, people: int, name: str, seconds: int) -> None:
    def settled(times_as_long: int = 1) -> Figures:
        sitting.talk(seconds)
        return sitting.measure(times_as_long * seconds)

    alone = sitting.time_taps()
    sitting.begin_call()
    report(people, name, settled(), f"{alone:.0f} / {sitting.time_taps():.0f}")
    if people == MOST_SEATS:
        with sitting.phone_listening():
            report(people, f"{name}, listening", replace(settled(), worst_voice=None))
    if people >= MOST_SEATS:
        with sitting.home.upload_held_to(HELD_BITS):
            # Long enough to take in a try at bringing the pictures back.
            report(people, f"{name}, held to {HELD_BITS // 1000} kbit/s", settled(times_as_long=3))


def report(people: int, name: str, figures: Figures, taps: str = "") -> None:
    cells = (
        f"{people} | {name} | {100 * figures.cpu:.0f} | {figures.upload / 1000:,.0f}",
        f"{figures.pixel_ratio:.2f} | {figures.pictures} at {figures.frame_rate:.0f}",
        " / ".join(f"{100 * share:.0f}" for share in figures.worst_voice or ()),
        f"{taps} | {100 * figures.idle:.0f}",
    )
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
