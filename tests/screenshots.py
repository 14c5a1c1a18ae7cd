"""`make screenshots`: every stage of a game, at four sizes and on a TV, with 4, 6 and 8 seats."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import SIZES, Visitors, launch
from tests.support.player import Player
from tests.support.programs import ROOT
from tests.support.rigging import holding
from tests.support.server import Server
from tests.support.table_page import FORTY_CARDS, open_table

FOLDER = ROOT / "screenshots"
FOR_README = {"laptop.png": "play-6-laptop.png", "phone.png": "play-4-phone.png", "tv.png": "play-6-tv.png"}
TV = (1920, 1080)
FAMILY = ["Grandpa Joe", "Mia", "Aunt Rosalind"]
OTHERS = [
    holding("2C 3D 5H 5S 8C JD KS", up="KH 6C - 9D", down="2S 7H 4D QC"),
    holding("AD 4C 4H TC", up="- 3H - QD", down="- 8S 6D 2H"),
    holding("AC 2H 3C 6S 6H 7D 8H 9C JC JS QH KD KC", up="5D TH 8D JH", down="3S 4S 9S AH"),
    holding("7C 9H", up="- - 2D -", down="5C - KS 7S"),
    holding("AH 4S 9D JH QS", up="2C - 5S JD", down="6D - 3C KH"),
    holding("3D 6D 6H QH", up="9S AC - 4D", down="JS 5H 2D 7C"),
]
# Nothing fits but the Eight, so the robot before Ann plays it.
LAST_ROBOT = holding("8C 9H JS KC", up="QD KS - JC", down="3D 5S - 6C")
OWN = holding("AS 3H 3S 5C 7D 7H 7S TD JC QH KS", up="7C - QS -", down="2C 9D 4H -")
PILE = "KD QC QD JH 9S 8C 8H"


def restart_countdown(table):
    table.running_since = time.time()


def hosted_by(seat):
    def change(table):
        table.host = table.in_seat(seat).peer

    return change


class Camera:
    def __init__(self, sizes, sharpness):
        self.sizes, self.sharpness = sizes, sharpness

    def shoot(self, name, table, tv=None):
        for size in self.sizes:
            if table.state and table.state["phase"] == "round_over":
                table.rig(restart_countdown)
            table.resize(SIZES[size])
            self.save(table, f"{name}-{size}")
        if tv:
            tv.sees(lambda state: state["version"] >= table.state["version"])
            self.save(tv, f"{name}-tv")

    def save(self, table, name):
        for fault in table.faults():
            print(f"{name}: {fault}")
        table.page.wait_for_function("() => [...document.images].every(i => i.complete || !i.offsetParent)")
        table.page.screenshot(path=FOLDER / f"{name}.png")


def photograph_game(camera, visitors, server, seats, people):
    code = f"SMITH{seats}"
    table = open_table(visitors, server, code, device_scale_factor=camera.sharpness).join("Ann")
    table.choose("boxed" if seats == 8 else None, players=seats, robot_pace="slow")
    family = [Player(server, code, name).join() for name in FAMILY[: people - 1]]
    tv = open_table(visitors, server, code, TV).join(suffix="tv/")
    table.sees(lambda state: state["watchers"])
    camera.shoot(f"lobby-{seats}", table, tv)
    table.rig(hosted_by(1))
    camera.shoot(f"guest-lobby-{seats}", table)
    table.rig(hosted_by(0))

    table.start()
    sheet = [
        [(seat * 37 + round * 23 + 12) % 71 * (seat != round) for seat in range(seats)] for round in range(3)
    ]
    others = [*OTHERS[: seats - 2], LAST_ROBOT]
    table.plant(OWN, *others, pile=PILE, sheet=sheet)
    # Reloading clears the cut and the first round from the log.
    table.join().plant(OWN, *others, pile=PILE, cleared="2C " * 23, sheet=sheet, turn=seats - 1)
    table.sees(lambda state: state["turn"] == 0)
    tv.page.locator(".cut").first.wait_for(state="detached")
    for card in table.held("3").all():
        card.click()
    camera.shoot(f"play-{seats}", table, tv)

    table.plant(holding(FORTY_CARDS, up="4H 9C QS -", down="2C 9D 4H 5S"), *others, pile="6D", sheet=sheet)
    table.held("Q").click()
    camera.shoot(f"forty-{seats}", table)

    for name, last in ("round-end", sheet), ("game-end", [*sheet, *[[8] + [22] * (seats - 1)] * 17]):
        table.plant(holding("5C"), *others, pile="6D", sheet=last)
        table.take_turn()
        camera.shoot(f"{name}-{seats}", table, tv)
    for player in family:
        player.close()
    visitors.close()


def keep_for_readme():
    for name, source in FOR_README.items():
        target = ROOT / "docs" / "images" / name
        target.parent.mkdir(exist_ok=True)
        shrink = ["-resize", "1440x1280>", "-strip", "+dither", "-colors", "256", "-quality", "95"]
        subprocess.run(["convert", FOLDER / source, *shrink, f"PNG8:{target}"], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[4, 6, 8], choices=range(4, 9))
    parser.add_argument("--people", type=int, choices=range(2, 5), help="by default, half the seats")
    parser.add_argument("--sizes", nargs="+", default=list(SIZES), choices=list(SIZES))
    parser.add_argument("--readme", action="store_true", help="also replace docs/images (needs ImageMagick)")
    arguments = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    camera = Camera(arguments.sizes, sharpness=2 if arguments.readme else 1)
    with tempfile.TemporaryDirectory() as data_dir, sync_playwright() as playwright:
        server = Server(Path(data_dir))
        try:
            server.start()
            visitors = Visitors(launch(playwright))
            newcomer = open_table(visitors, server, "")
            newcomer.page.goto(server.url)
            camera.shoot("join", newcomer)
            for seats in arguments.seats:
                photograph_game(camera, visitors, server, seats, arguments.people or seats // 2)
        finally:
            server.kill()
    for error in visitors.errors:
        print(f"console: {error}")
    if arguments.readme:
        keep_for_readme()
    print(f"The pictures are in {FOLDER}.")


if __name__ == "__main__":
    main()
