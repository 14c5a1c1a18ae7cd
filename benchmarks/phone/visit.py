"""One first visit to a game of eight, with forty cards in hand, and perhaps a lap of it."""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from playwright.sync_api import Browser, CDPSession, Page

from game.engine.round import Round
from tests.support.player import Player
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, SEEN_ALL_POINTERS

STOPWATCH = Path(__file__).with_name("stopwatch.js")
SEATS = 8
TAPS = "5589QK"
# Each of these clears the pile, so the turn stays with the visitor.
PLAYS = "TTXX"
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
LEAST_LOADING_MS = 4000
# A page that has fetched nothing and run no long task for this long has finished loading.
QUIET_MS = 2000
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

PROTOCOL = "performance.getEntriesByType('navigation')[0].nextHopProtocol"

Timings = dict[str, list[float]]


@contextmanager
def slow_phone(
    browser: Browser, server: Any, address: str, language: str, slowdown: float
) -> Iterator[tuple[Page, CDPSession, list[Any]]]:
    """A phone that has yet to follow its link, and the others at its table."""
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
        ignore_https_errors=True,
    )
    try:
        cookies = ann.cookies | {"swipe_name": "Ann"}
        context.add_cookies(
            [{"name": name, "value": value, "url": address} for name, value in cookies.items()]
        )
        context.add_init_script(SEEN_ALL_POINTERS)
        context.add_init_script(path=STOPWATCH)
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        yield page, tools, others
    finally:
        context.close()
        for player in players:
            player.close()


def visit(
    browser: Browser, server: Any, address: str, language: str, slowdown: float, *, plays: bool
) -> Timings:
    with slow_phone(browser, server, address, language, slowdown) as (page, tools, others):
        page.goto(f"{address}/t/{others[0].code}/", wait_until="commit")
        # Waiting from outside, since a script that polled would take its share of the slow CPU.
        page.wait_for_timeout(LEAST_LOADING_MS)
        while (left := QUIET_MS - page.evaluate("quietFor()")) > 0:
            page.wait_for_timeout(left)
        loading: Timings = page.evaluate("loading()")
        assert page.evaluate(PROTOCOL) == ("h2" if address.startswith("https") else "http/1.1")
        tools.send("HeapProfiler.collectGarbage")
        loading["nodes"] = [tools.send("Memory.getDOMCounters")["nodes"]]
        if plays:
            _play_lap(page, tools, others)
        timings: Timings = page.evaluate("timings")
        return timings | loading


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
        tap(page, tools, f"#hand [data-rank='{rank}']")
        page.wait_for_timeout(REST_MS)
    for rank in PLAYS:
        for selector in f"#hand [data-rank='{rank}']", "#action":
            tap(page, tools, selector)
            page.wait_for_timeout(REST_MS)


def tap(page: Page, tools: CDPSession, selector: str) -> None:
    """Without a locator, which would add Playwright's own listeners to the page."""
    box = page.evaluate("(selector) => document.querySelector(selector).getBoundingClientRect()", selector)
    finger = {"x": box["x"] + 20, "y": box["y"] + 20}
    tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_timeout(FINGER_DOWN_MS)
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
