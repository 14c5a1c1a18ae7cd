"""The table fits every screen, is accessible, and is light to load."""

import re

from playwright.sync_api import expect

from tests.support.browser import SIZES, assert_accessible
from tests.support.player import Player
from tests.support.programs import until
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, open_table

FULL_SLOTS = {"up": "4H 9C TS -", "down": "2C 9D 4H 5S"}
LOADED = """() => performance.getEntries().filter((entry) => "transferSize" in entry)
  .map((entry) => [new URL(entry.name).pathname, entry.transferSize])"""


def assert_fits(table):
    for name, size in SIZES.items():
        table.resize(size)
        assert table.faults() == [], name


def test_eight_seats_and_forty_cards_fit_at_every_size_and_slider_setting(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann Wilhelmina Smith")
    assert_fits(ann.choose("boxed", players=8))
    ann.start(robot_pace="slow").plant(holding(FORTY_CARDS, **FULL_SLOTS), pile="KS QS JS 9S 8S 7S 6C 6D 6H")
    ann.held("5").click()
    assert_fits(ann)
    ranks = ann.page.locator("#hand button").evaluate_all("cards => cards.map(card => card.dataset.rank)")
    assert "".join(ranks) == "A23456789TJQKX"

    widths = []
    for key in "End", "Home":
        ann.tool("Settings")
        for slider in "Card size", "Video size":
            ann.page.get_by_label(slider).press(key)
        ann.button("Close").click()
        assert_fits(ann)
        widths.append(ann.held("X").locator("playing-card").last.bounding_box()["width"])
    assert widths[0] > widths[1]

    ann.tool("Settings")
    ann.page.get_by_label("High to low").check()
    ann.page.reload()
    expect(ann.page.locator("#hand button").first).to_have_attribute("data-rank", "X")
    assert ann.held("X").locator("playing-card").last.bounding_box()["width"] == widths[1]

    ann.plant(holding("2C"), holding(FORTY_CARDS), pile="3C")
    ann.take_turn()
    assert_fits(ann)


def test_the_lobby_the_table_and_each_dialog_are_accessible(visitors, server, code):
    ann = open_table(visitors, server, code, "phone", pointers=True).join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.page.get_by_text("House rules").click()
    assert_accessible(ann.page)
    ann.start().plant(holding("3C 9C 9H TD KS", **FULL_SLOTS), pile="QS JS JD")
    expect(ann.page.locator(".cut")).to_have_count(0)
    ann.held("K").click()
    assert_accessible(ann.page)

    ann.page.locator("#pile").click()
    for tool in None, "Settings", "Players", "Scores & log", "End game":
        if tool:
            ann.tool(tool)
        expect(ann.page.locator("dialog:modal")).to_be_visible()
        assert_accessible(ann.page)
        ann.page.keyboard.press("Escape")
    assert ann.state["phase"] == "playing"
    bob.close()


def test_the_toolbar_opens_every_screen_without_leaving_the_table(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann").choose("swoop", players=6, target=200)
    sockets = []
    ann.page.on("websocket", lambda socket: "/ws/table/" in socket.url and sockets.append(socket))
    for tool in "Friends", "Funtistics", "Feedback", "Help", "Rules":
        ann.tool(tool)
        expect(ann.page.locator("#dialog-heading")).to_be_visible()
        text = ann.page.locator("#dialog").inner_text()
        ann.page.keyboard.press("Escape")
    assert "Swoop" in text
    assert "200" in text
    assert (ann.page.url, sockets) == (ann.url, [])

    ann.tool("Settings")
    ann.page.get_by_role("link", name="Sign in").click()
    ann.page.wait_for_url(f"{server.url}/accounts/login/?next=/t/{code}/")


def test_a_first_visit_is_light_and_a_second_comes_from_the_cache(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann", "#robots")
    ann.sees(lambda state: state["phase"] == "playing")
    assert ann.page.url == ann.url
    ann.page.wait_for_load_state("networkidle")
    loaded = ann.page.evaluate(LOADED)
    total = sum(size for _, size in loaded)
    own = sum(size for path, size in loaded if "/table/" in path or path.startswith("/t/"))
    print(f"A first visit: {total} bytes in {len(loaded)} requests, {own} of them the table's own.")
    assert 0 < own <= 85_000
    assert total < 170_000
    assert not [path for path, _ in loaded if re.search(r"/js/(call|chat)/|/(people|settings)\.js", path)]

    ann.page.goto("about:blank")
    static = {path: size for path, size in ann.join().page.evaluate(LOADED) if path.startswith("/static/")}
    assert len(static) > 30
    assert set(static.values()) == {0}


def test_a_script_that_comes_on_demand_acts_on_one_press_and_says_when_it_cannot_come(visitors, server, code):
    visitors.expected += ["ERR_FAILED"]
    ann, held = open_table(visitors, server, code), []
    ann.page.route("**/chat/chat.js", lambda route: held.append(route))
    ann.page.route("**/live/people.js", lambda route: route.abort())
    ann.join("Ann")
    for _ in range(2):
        ann.button("Chat").click()
    expect(ann.button("Chat")).to_have_attribute("aria-busy", "true")
    held[0].continue_()
    expect(ann.page.locator("#chat")).to_be_visible()
    ann.button("Close chat").click()

    ann.tool("Players")
    expect(ann.page.locator(".toast")).to_contain_text("Part of this page did not load.")
    expect(ann.button("Reload")).to_be_visible()
    expect(ann.page.locator("#people")).to_be_hidden()


def test_a_toast_with_a_button_leaves_the_toolbar_free(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    ann.page.get_by_role("button", name="Cam").click()
    expect(ann.page.locator(".toast").get_by_role("button", name="Help")).to_be_visible()
    for size in SIZES.values():
        ann.resize(size)
        assert ann.faults() == [], size


def test_the_page_joins_before_its_styles_and_words_have_come_and_reads_the_answer_after(
    visitors, server, code
):
    ann, held = open_table(visitors, server, code, locale="es"), []
    ann.page.route(re.compile(r"/table\.css$|/words/"), lambda route: held.append(route))
    ann.page.context.add_cookies([{"name": "swipe_name", "value": "Gort", "url": server.url}])
    ann.page.goto(ann.url, wait_until="commit")
    until(lambda: ann.page.wait_for_timeout(20) or (ann.state and len(held) == 2), "the page to join")
    for route in held:
        route.continue_()
    expect(ann.seat(0).locator(".seat-name")).to_have_text("Gort (sin cuenta)")
    expect(ann.page.locator("#start")).to_be_visible()
