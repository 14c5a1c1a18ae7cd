"""`make screenshots`: every screen, at five sizes and on a TV, with 4, 6 and 8 seats."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import Visitors, launch
from tests.support.legibility import large_and_clear
from tests.support.ordinary_pages import ordinary_pages
from tests.support.programs import ROOT
from tests.support.server import Server
from tests.support.tour import SCREENS, UNREACHABLE, Tour

FOLDER = ROOT / "screenshots"
OVER_THE_TABLE = "dialog[open], .staged, #chat:visible, [aria-expanded=true]"
FOR_README = {"laptop.png": "play-6-laptop.png", "phone.png": "play-4-phone.png", "tv.png": "play-6-tv.png"}
PARTS = {
    "pages": Tour.pages,
    "site": ordinary_pages,
    "alone": lambda tour: tour.alone("ROBOTS"),
    "family": lambda tour: tour.family("LOPEZ"),
    "score-keeper": lambda tour: tour.score_keeper("MONDAY"),
    "week": lambda tour: tour.week("SUNDAY"),
    "look-back": lambda tour: tour.look_back("JONES"),
    "couple": lambda tour: tour.couple("GARCIA"),
    "call": lambda tour: tour.call("OKAFOR"),
}


def photograph(name, table):
    page = table.page
    # The smallest screen is promised no more than that every control can be pressed.
    is_plain = "small" not in name and not page.locator(OVER_THE_TABLE).count()
    must_fit = is_plain and page.locator(".table-page, .home").count()
    for fault in page.evaluate(UNREACHABLE) + (table.faults() if must_fit else []):
        print(f"{name}: {fault}")
    page.wait_for_function("() => [...document.images].every(i => i.complete || !i.offsetParent)")
    page.screenshot(path=FOLDER / f"{name}.png")


def keep_for_readme():
    for name, source in FOR_README.items():
        target = ROOT / "docs" / "images" / name
        target.parent.mkdir(exist_ok=True)
        shrink = ["-resize", "1440x1280>", "-strip", "+dither", "-colors", "256", "-quality", "95"]
        subprocess.run(["convert", FOLDER / source, *shrink, f"PNG8:{target}"], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--parts", nargs="*", default=list(PARTS), choices=list(PARTS), help="before the games"
    )
    parser.add_argument("--seats", type=int, nargs="*", default=[4, 6, 8], choices=range(4, 9))
    parser.add_argument("--people", type=int, choices=range(2, 5), help="by default, half the seats")
    parser.add_argument("--sizes", nargs="+", default=list(SCREENS), choices=list(SCREENS))
    parser.add_argument("--large", action="store_true", help="in Large and clear")
    parser.add_argument("--readme", action="store_true", help="also replace docs/images (needs ImageMagick)")
    arguments = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    sharpness = 2 if arguments.readme else 1
    with tempfile.TemporaryDirectory() as data_dir, sync_playwright() as playwright:
        server = Server(Path(data_dir))
        try:
            server.start()
            visitors = Visitors(launch(playwright))
            look = large_and_clear(server) if arguments.large else {}
            tour = Tour(visitors, server, photograph, arguments.sizes, device_scale_factor=sharpness, **look)
            for part in arguments.parts:
                visitors.close()
                PARTS[part](tour)
            for seats in arguments.seats:
                visitors.close()
                tour.game(f"SMITH{seats}", seats, arguments.people or seats // 2)
        finally:
            server.kill()
    for error in visitors.errors:
        print(f"console: {error}")
    if arguments.readme:
        keep_for_readme()
    print(f"The pictures are in {FOLDER}.")


if __name__ == "__main__":
    main()
