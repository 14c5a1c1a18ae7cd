"""One first visit to a game of eight, with forty cards in hand, and a few turns of it."""

import json
import time
import uuid
from pathlib import Path
from typing import Any

import msgspec
from playwright.sync_api import Browser, CDPSession, Page

from game.engine.round import Round
from tests.support.player import Player
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, SEEN_ALL_POINTERS

SEATS = 8
LAPS = 2
TAPS = "5589QK"
SLOWDOWN = 4
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# Until cards have landed and buttons have settled, so that no measurement pays for the one before.
REST_MS = 1100
# A finger rests on the glass. Lifted at once, its landing would be timed as part of its lifting.
FINGER_DOWN_MS = 80
SLOTS = {"up": "4H 9C QS KD", "down": "2C 9D 4H 5S"}
# Each lap is one card from each seat, down from a Queen, and ends on the visitor's turn.
LAP = Round(
    (holding(FORTY_CARDS, **SLOTS), *(holding(f"{rank}C AS AD", **SLOTS) for rank in "QJ98765")),
    turn=1,
    pile=("KS", "KH", "KC"),
)

Timings = dict[str, list[float]]


def visit(browser: Browser, server: Any, language: str = "en") -> Timings:
    code = uuid.uuid4().hex[:10].upper()
    ann, *others = players = [Player(server, code, f"Player {seat}") for seat in range(SEATS)]
    ann.join().do("configure", options={"players": SEATS})
    for other in others:
        other.join()
    ann.do("start")
    _begin_lap(server, code, others)
    context = browser.new_context(
        viewport={"width": 360, "height": 640},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
        locale=language,
    )
    try:
        cookies = ann.cookies | {"swipe_name": "Ann"}
        context.add_cookies(
            [{"name": name, "value": value, "url": server.url} for name, value in cookies.items()]
        )
        context.add_init_script(SEEN_ALL_POINTERS)
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(f"{server.url}/t/{code}/", wait_until="commit")
        # Waiting from outside, since a script that polled would take its share of the slow CPU.
        page.wait_for_timeout(7000)
        for _ in range(LAPS):
            _play_lap(page, tools, others)
            _begin_lap(server, code, others)
            page.wait_for_timeout(REST_MS)
        tools.send("HeapProfiler.collectGarbage")
        timings: Timings = page.evaluate("timings")
        return timings | {"nodes": [tools.send("Memory.getDOMCounters")["nodes"]]}
    finally:
        context.close()
        for player in players:
            player.close()


def _begin_lap(server: Any, code: str, others: list[Any]) -> None:
    """As plain JSON, since the two releases store the cards alike but the rest of a table differently."""
    [(state,)] = server.sql("SELECT state FROM game_savedtable WHERE code = %s", code)
    table = json.loads(state)
    table["game"]["round"] = msgspec.to_builtins(LAP)
    version = table["version"] + 1
    table |= {"version": version, "move": table["move"] + 1, "running_since": time.time(), "recent": []}
    server.sql(
        "UPDATE game_savedtable SET state = %s, version = %s WHERE code = %s",
        json.dumps(table),
        version,
        code,
    )
    others[0].sees(lambda state: state["version"] >= version)


def _play_lap(page: Page, tools: CDPSession, others: list[Any]) -> None:
    for other in others:
        state = other.sees(lambda state: state["legal"])
        other.do("play", move=state["move"], hand=state["hand"][-1:])
        page.wait_for_timeout(REST_MS)
    for rank in TAPS:
        _tap(page, tools, f"#hand [data-rank='{rank}']")
        page.wait_for_timeout(REST_MS)


def _tap(page: Page, tools: CDPSession, selector: str) -> None:
    """Without a locator, which would add Playwright's own listeners to the page."""
    box = page.evaluate("(selector) => document.querySelector(selector).getBoundingClientRect()", selector)
    finger = {"x": box["x"] + 20, "y": box["y"] + 20}
    tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_timeout(FINGER_DOWN_MS)
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
