"""The table fits every screen, is accessible, and is light to load."""

from playwright.sync_api import expect

from tests.support.browser import SIZES, assert_accessible
from tests.support.player import Player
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


def test_seats_and_cards_are_placed_apart_for_any_table_and_hand(visitors, server, code):
    page = visitors.new()
    page.goto(f"{server.url}/t/{code}/tv/")
    checked, faults = page.evaluate(
        """async () => {
          const base = document.querySelector("script[src$='tv.js']").src;
          const { ring, row, grid } = await import(new URL("felt/seating.js", base));
          const { fan } = await import(new URL("player/fan.js", base));
          const faults = [];
          let checked = 0;
          const check = (what, boxes, count, { width, height }, least) => {
            checked++;
            const meet = (a, b) => Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5
              && Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.5;
            const isGood = (a, i) => a.x > -0.5 && a.y > -0.5 && a.x + a.width < width + 0.5
              && a.y + a.height < height + 0.5 && Math.min(a.width, a.height) > least - 0.1
              && !boxes.slice(0, i).some((b) => meet(a, b));
            if (boxes.length !== count || !boxes.every(isGood)) faults.push(JSON.stringify(what));
          };
          for (const [width, height] of [[348, 280], [308, 220], [788, 680], [1408, 510], [1872, 920]])
            for (let count = 1; count <= 8; count++)
              for (const scale of [0.7, 1, 1.3])
                for (const shape of [0.74, 1]) {
                  const room = { width, height, count, scale, shape, atFoot: shape < 1 && width > 700 };
                  const { seats, centre } = ring(room);
                  check(["ring", room], [...seats, centre], count + 1, room, 40);
                  check(["grid", room], grid(room), count, room, 40);
                  check(["row", room], row(room), count, room, 20);
                }
          let seed = 1;
          const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
          const hands = [[348, 125, 2], [348, 141, 2], [788, 204, 2], [780, 82, 1], [1196, 180, 1]];
          for (const [width, height, rows] of hands)
            for (let hand = 0; hand < 400; hand++) {
              const most = 1 + random(12);
              const counts = Array.from({ length: hand % 15 }, () => 1 + random(most));
              const room = { width, height, rows };
              const { stacked, targets } = fan(counts, room);
              const cards = counts.reduce((a, b) => a + b, 0);
              check([counts, room], targets, stacked ? counts.length : cards, room, 44);
            }
          return [checked, faults.slice(0, 5)];
        }"""
    )
    assert (checked, faults) == (2720, [])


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
    assert total < 200_000

    ann.page.goto("about:blank")
    static = {path: size for path, size in ann.join().page.evaluate(LOADED) if path.startswith("/static/")}
    assert len(static) > 30
    assert set(static.values()) == {0}


def test_a_toast_with_a_button_leaves_the_toolbar_free(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    ann.page.get_by_role("button", name="Cam").click()
    expect(ann.page.locator(".toast").get_by_role("button", name="Help")).to_be_visible()
    for size in SIZES.values():
        ann.resize(size)
        assert ann.faults() == [], size
