"""The screens outside the table on a small phone, with long names, doubled text, and Large and clear."""

import json
import uuid

import pytest
from playwright.sync_api import expect

from tests.support.accounts import sign_up, sign_up_in
from tests.support.browser import IPAD, SIZES
from tests.support.legibility import LargeAndClear, large_and_clear, small_text
from tests.support.programs import ROOT

TEXT_FAULTS = f"() => {{ {(ROOT / 'tests/support/text_faults.js').read_text()}; return textFaults(); }}"
FOR_ANYONE = [
    *("/", "/t/ABCDEFGHJKMNPQRS/", "/help/", "/rules/", "/score/", "/score/blank/", "/avatar/", "/feedback/"),
    *("/feedback/thanks/", "/friends/", "/funtistics/", "/accounts/login/", "/accounts/signup/"),
    *("/accounts/password/reset/", "/nowhere/", "/sound/", "/me/"),
]
FOR_ACCOUNTS = [
    *("/", "/account/", "/account/delete/", "/accounts/email/", "/accounts/password/change/"),
    *("/friends/", "/funtistics/", "/leaderboard/?players=friends"),
]
NAMES = ["Wolfeschlegelsteinha", "Grandma Rosalind", "Bartholomew", "Konstantinopoulos"]


def long_name():
    return f"Wolfeschlegelst{uuid.uuid4().hex[:5]}"


def add_back(page, server, friend):
    page.goto(f"{server.url}/friends/")
    with page.expect_navigation():
        page.click(f"#add-{friend.name}")


def cookies_of(page):
    return {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}


def keep_sheet(page, names):
    sheet = {"names": names, "entries": [["0", *["500"] * (len(names) - 1)]], "started": True}
    page.evaluate("sheet => localStorage['swipe.score-sheet'] = sheet", json.dumps(sheet))
    page.reload()
    expect(page.locator("tbody tr")).to_have_count(1)


@pytest.mark.parametrize(
    "text", ["usual and doubled", pytest.param("large and clear", marks=pytest.mark.pixels)]
)
def test_every_screen_holds(visitors, server, player, text):
    visitors.expected += ["status of 404"]
    is_large = text == "large and clear"
    page = visitors.new("phone", reduced_motion="reduce", **(large_and_clear(server) if is_large else {}))
    # Check my sound is left waiting, since its advice about missing devices would lie over the page.
    page.add_init_script("navigator.mediaDevices.getUserMedia = () => new Promise(() => {})")
    devtools = page.context.new_cdp_session(page)
    faults, meter = {}, LargeAndClear()

    def look(screen):
        expect(page.locator("#no-scripts")).to_have_count(0)
        found = []
        for size in [16] if is_large else [16, 32]:
            devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
            expect(page.locator("body")).to_have_css("font-size", f"{18 if is_large else size}px")
            found += [f"{fault} ({size} px)" for fault in page.evaluate(TEXT_FAULTS) + small_text(page)]
        for width, height in [IPAD, SIZES["phone"]] if is_large else []:
            page.set_viewport_size({"width": width, "height": height})
            found += meter.faults(page) + page.evaluate(TEXT_FAULTS)
        if found:
            faults[screen] = found

    for path in FOR_ANYONE:
        page.goto(server.url + path)
        look(path)

    page.goto(f"{server.url}/score/")
    keep_sheet(page, NAMES)
    look("a finished sheet")
    page.click("[data-correct='0']")
    look("a correction")
    page.locator(".keeper-entry input").first.fill("")
    page.locator(".keeper-entry button").first.click()
    expect(page.locator("#pad")).to_be_visible()
    look("the pad")

    name, friend, admirer = (
        sign_up_in(page, server, long_name()),
        *(sign_up(server, long_name()) for _ in "12"),
    )
    for other in (friend, admirer):
        other.submit("/friends/", name=name)
    add_back(page, server, friend)
    player(server, cookies=cookies_of(page)).join().do("start")
    games = f"""
from accounts.models import User
from tests.support.results import record_game
ann, bob = (User.objects.get(username=name) for name in {[name, friend.name]})
record_game((ann, 0), (bob, 9), ("guest", 9), ("robot", 9))
"""
    server.swipe("shell", "-c", games)
    for path in FOR_ACCOUNTS:
        page.goto(server.url + path)
        look(f"signed in {path}")
    for screen in ("friends", "funtistics", "help", "feedback", "account", "avatar"):
        page.goto(server.url)
        page.click("#more summary")
        page.click(f"a[data-dialog][href='/{screen}/']")
        expect(page.locator("#dialog-heading")).to_be_focused()
        look(f"dialog {screen}")
    assert not faults, "\n".join(f"{screen}: {found[:12]}" for screen, found in faults.items())


@pytest.mark.parametrize("players", [4, 8])
def test_long_names_are_printed_whole(visitors, server, players):
    page = visitors.new((688, 1000))  # A4, less its margins
    page.goto(f"{server.url}/score/")
    keep_sheet(page, [*NAMES, *(name[::-1] for name in NAMES)][:players])
    page.emulate_media(media="print")
    assert page.evaluate(TEXT_FAULTS) == []
    expect(page.locator("thead th").last).to_be_in_viewport(ratio=1)
    assert page.locator("thead bdi").evaluate_all("names => names.every(n => n.scrollWidth <= n.clientWidth)")


def test_page_translators_are_told_to_leave_names_and_codes_alone(visitors, server, code, player):
    translated = """words => [...document.querySelectorAll("body *")].filter((each) => each.translate
      && [...each.childNodes].some((node) => node.data && words.some((word) => node.data.includes(word)))
      ).map((each) => each.outerHTML)"""
    page = visitors.new()
    name, friend = sign_up_in(page, server), sign_up(server)
    friend.submit("/friends/", name=name)
    add_back(page, server, friend)
    player(server, cookies=cookies_of(page)).join().do("start")
    player(server, cookies=dict(friend.cookies)).join()
    found = []
    for path in [*FOR_ACCOUNTS, f"/players/{friend.name}/"]:
        page.goto(server.url + path)
        found += page.evaluate(translated, [name, friend.name, code])
    page.goto(f"{server.url}/score/")
    page.fill("#name-0", NAMES[0])
    found += page.evaluate(translated, NAMES)
    keep_sheet(page, NAMES)
    page.click("[data-correct='0']")
    page.locator(".keeper-entry input").first.fill("")
    page.locator(".keeper-entry button").first.click()
    expect(page.locator("#pad")).to_be_visible()
    assert found + page.evaluate(translated, NAMES) == []
