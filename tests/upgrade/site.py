"""A site on a date of its own, and everything that it tells the browsers which have used it."""

import csv
import html
import json
import re
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support import release
from tests.support.accounts import Visitor, sign_in
from tests.support.player import Player, is_over, simple_move
from tests.support.server import Server

SAVED = Path(__file__).parent / "saved"
KEPT = "SUNDAY"
FIRST_RELEASE = "520937e"
# These follow the clock, the socket or the build. Refusals are sentences, which a release may reword.
PASSING = {"version", "build", "events", "idle", "deal_in", "visit", "refusals", "nudge_in", "lend_in"}
# `legal.why` was never on the protocol's page, and is no longer sent.
PASSING |= {"why"}


def unpack(folder, commit):
    release.unpack(folder, commit)
    (folder / "tests/upgrade").mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("settings.py"), folder / "tests/upgrade")
    return folder


def server_on(date, data_dir, **options):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.upgrade.settings", "TEST_CLOCK": date}
    return Server(data_dir, may_fork=True, **settings, **options)


def sample(name):
    return json.loads((SAVED / f"{name}.json").read_text())


@contextmanager
def upgraded(name, way, data_dir, **variables):
    """Today's server on a saved site. "in place" has the start migrate it, and "restored" the restore."""
    for made in data_dir.iterdir():
        if made.name != "static":
            shutil.rmtree(made) if made.is_dir() else made.unlink()
    server, backup = server_on(sample(name)["date"], data_dir, **variables), SAVED / f"{name}.backup"
    if way == "in place":
        server.swipe("restore", backup, "--no-migrate")
    else:
        server.swipe("restore", backup)
    # Heartbeats go by the database's real clock, which would say that the release stopped long ago.
    stopped_at = datetime.now(UTC) - timedelta(seconds=30)
    server.sql("UPDATE realtime_process SET seen_at = %s", stopped_at.isoformat(" "))
    try:
        yield server.start()
        assert "Traceback" not in server.log
    finally:
        server.kill()


def browsers_of(server, saved):
    """With the changelog's one step taken: the first release's accounts sign in again."""
    browsers = {who: Browser(server, **browser) for who, browser in saved["browsers"].items()}
    for who, browser in browsers.items():
        if "sessionid" in browser.cookies:
            sign_in(server, who, visitor=browser)
    return browsers


class Browser(Visitor):
    def __init__(self, server, name=None, cookies=None):
        """`name` is what its owner types on the join screen."""
        super().__init__(server, name)
        for cookie, value in (cookies or {}).items():
            self.cookies.set(cookie, value, domain="127.0.0.1")

    def page_at(self, code):
        """The table's page, before it has joined."""
        self.get(f"/t/{code}/")
        return Player(self.server, code, self.name, cookies=self.cookies.get_dict())

    def press(self, path, **fields):
        """Posts a form of the kept table's own page."""
        self.get(f"/t/{KEPT}/home/")
        return self.post(path, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})

    def open_link(self, token):
        return self.submit(f"/t/{KEPT}/me/", token=token, yes="yes")


def read(browser, path):
    """What a reader takes from this address, or the status that refuses them."""
    answer = browser.get(path, allow_redirects=False)
    if answer.status_code != 200:
        return answer.status_code
    text = answer.content.decode("utf-8-sig")
    if path.endswith(".csv"):
        return list(csv.reader(text.splitlines()))
    if path.endswith(".ics"):
        event = text[text.index("BEGIN:VEVENT") : text.index("END:VEVENT")]
        return re.findall(r"(?m)^(?:UID|SUMMARY|DTSTART|RRULE|SEQUENCE)\b[^\r]*", event)
    if "json" in answer.headers["Content-Type"]:
        data = answer.json()
        return data | ({"calendar": path_of(data["calendar"])} if "calendar" in data else {})
    if path in ("/", "/funtistics/"):
        return sorted(set(re.findall(r'href="(/t/\w+/|/games/\w+/rounds/\d+/)"', text)))
    return _figures_in(text)


def path_of(url):
    return re.sub(r"^\w+://[^/]+", "", url)


def _figures_in(page):
    """The rows of the standings, the bests, the lists of games, a score sheet and the week's scores."""
    parts = r'(?s)<(table|ul|ol) class="(?:table-of-standings|bests|games|kept-sheet|lines)">(.*?)</\1>'
    rows = [row for _, part in re.findall(parts, page) for row in re.split(r"</(?:tr|li)>", part)]
    words = [html.unescape(re.sub(r"<[^>]*>|Look back(?=</a>)", " ", row)).split() for row in rows]
    return [" ".join(row) for row in words if row]


def member_behind(server, token):
    """The calendar of the member whom a personal link makes a new browser, or the status that refuses it."""
    browser = Browser(server)
    browser.open_link(token)
    table = read(browser, f"/api/tables/{KEPT}/")
    return table["calendar"] if isinstance(table, dict) else table


def come_back(code, browsers):
    """Opens the table in each browser in turn. Gives their open pages, and what each was told on arriving."""
    pages, told = {}, {}
    for who, browser in browsers.items():
        page = pages[who] = browser.page_at(code).knock()
        first = page.next("state", "knocking", "error")
        chat = [frame for frame in page.drain() if frame["type"] == "chat"]
        told[who] = {"first": first, "chat": chat}
    return pages, told


def play_try(browser, path, moves=1000, choose=simple_move):
    """Plays at the deal of the week, and gives the last view."""
    view = browser.get(path).json()["views"][-1]
    while moves and not is_over(view):
        move = choose(view) if view["legal"] else {"type": "ready", "move": view["move"]}
        answer = browser.post(path, json=move, headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        view, moves = answer.json()["views"][-1], moves - 1
    return view


def differences(now, then, where=""):
    """A client passes over the fields that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        pairs = [(name, now.get(name, "(missing)"), then[name]) for name in then if name not in PASSING]
    elif isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        pairs = [(index, *pair) for index, pair in enumerate(zip(now, then, strict=True))]
    else:
        return [] if now == then else [f"{where} was {then!r:.300}, and is {now!r:.300}"]
    return [found for name, *pair in pairs for found in differences(*pair, f"{where} > {name}")]


def assert_same(now, then):
    found = differences(now, then)
    if found:
        pytest.fail("\n".join(found[:100]), pytrace=False)
