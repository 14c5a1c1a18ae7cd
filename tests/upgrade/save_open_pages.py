"""Stops a release with a table in every phase and its pages still open, and saves it as it then stands.

Run `python -m tests.upgrade.save_open_pages COMMIT` once for each release. A sample is never made again.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.support import release
from tests.support.accounts import PASSWORD, email_of
from tests.support.player import play_until

from .site import SAVED, Browser, read, server_on, unpack

STOPPED_AT, READ_AT = "2026-01-14T19:00Z", "2026-01-14T19:03Z"
# Each table is played until it gets there, and its code says where.
PHASES = {
    "LOBBY": None,
    "PLAYING": lambda state: state["move"] >= 5,
    "PAUSED": lambda state: state["move"] >= 5,
    "TURNED": lambda state: state["flipped"],
    "BETWEEN": lambda state: state["phase"] == "round_over",
    "OVER": lambda state: state["phase"] == "game_over",
}


def ann_with_friends_and_feedback(server):
    accounts = {name: Browser(server) for name in ("Ann", "Bob", "Cyd", "Dee")}
    for name, account in accounts.items():
        account.submit("/accounts/signup/", username=name, email=email_of(name), password1=PASSWORD)
    for who, deed in [("Ann", "add:Bob"), ("Bob", "add:Ann"), ("Cyd", "add:Ann"), ("Ann", "block:Dee")]:
        accounts[who].submit("/friends/", do=deed)
    accounts["Ann"].submit("/feedback/", kind="bug", text="The ¿pile? hides")
    Browser(server).submit("/feedback/", kind="suggestion", text="Bigger cards", email="gran@example.org")
    return accounts["Ann"]


def play_to(code, browsers):
    pages = ann, gran = [browser.page_at(code).join() for browser in browsers.values()]
    ann.do("configure", options={"players": 2 if PHASES[code] else 3, "rounds": 2, "robot_pace": "fast"})
    gran.do("chat", text=f"Hello at {code}")
    ann.do("lock", on=True)
    if PHASES[code]:
        ann.do("start")
        play_until(pages, PHASES[code])
    if code == "PAUSED":
        gran.do("pause", on=True)
    return dict(zip(browsers, pages, strict=True))


def as_left(page):
    page.drain()
    return {"tab": page.tab, "state": page.state}


def main(commit):
    backup = SAVED / f"{commit}-open-pages.backup"
    assert not backup.exists(), f"{backup} is saved already"
    with tempfile.TemporaryDirectory() as code, tempfile.TemporaryDirectory() as data:
        server = server_on(STOPPED_AT, Path(data), root=unpack(Path(code), commit))
        try:
            browsers = {"Ann": ann_with_friends_and_feedback(server.start()), "Gran": Browser(server, "Gran")}
            tables = {code: play_to(code, browsers) for code in PHASES}
            sample = {
                "date": READ_AT,
                "browsers": {
                    who: {"name": b.name, "cookies": b.cookies.get_dict()} for who, b in browsers.items()
                },
                "figures": {
                    path: read(browsers["Ann"], path) for path in ("/api/players/Ann/", "/api/leaderboard/")
                },
                "pages": {
                    code: {who: as_left(page) for who, page in pages.items()}
                    for code, pages in tables.items()
                },
            }
            server.stop()
            release.back_up(server, backup)
            backup.with_suffix(".json").write_text(json.dumps(sample, separators=(",", ":")) + "\n")
        finally:
            server.kill()


if __name__ == "__main__":
    main(sys.argv[1])
