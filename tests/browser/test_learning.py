"""The lesson and Look back, as a page and over a live table."""

import json
import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.support.browser import IPAD, SIZES, assert_accessible
from tests.support.legibility import LargeAndClear, large_and_clear, small_text
from tests.support.player import play_until
from tests.support.programs import ROOT
from tests.support.pseudo import PSEUDO, assert_all_marked
from tests.support.table_page import open_table

TEXT_FAULTS = f"() => {{ {(ROOT / 'tests/support/text_faults.js').read_text()}; return textFaults(); }}"
# What is wrong with the picture: scrolling, and parts that overlap or leave the screen.
FAULTS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await new Promise(requestAnimationFrame);
  const screen = document.querySelector(".staged");
  const parts = [...screen.querySelectorAll(
    ".seat, .pile, .hand, .own-slots button, .actions, .onward, .go-back," +
      ".bubble, .caption, .transport, .skip",
  )].filter((part) => part.checkVisibility());
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const faults = screen.scrollHeight > innerHeight ? ["it scrolls"] : [];
  boxes.forEach((a, i) => {
    if (a.left < -1 || a.right > innerWidth + 1) faults.push(`${parts[i].className} is cut off`);
    boxes.slice(0, i).forEach((b, j) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${parts[i].className} overlaps ${parts[j].className}`);
    });
  });
  return faults;
}"""


def data_in(page):
    return json.loads(page.locator(".staged template").evaluate("template => template.content.textContent"))


def faults_at_every_size(page):
    faults, start = {}, page.viewport_size
    # It ends at the size that it began with, painted, so that no control moves under the next press.
    for name, (width, height) in (SIZES | {"as before": (start["width"], start["height"])}).items():
        page.set_viewport_size({"width": width, "height": height})
        faults[name] = page.evaluate(FAULTS) + small_text(page)
    return {name: found for name, found in faults.items() if found}


def key(page, name):
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)))")
    expect(page.locator(":focus[data-settling]")).to_have_count(0)
    page.keyboard.press(name)


def test_the_lesson_by_touch_from_the_join_screen_and_offline(visitors, server):
    page = visitors.new("phone", has_touch=True, reduced_motion="reduce")
    page.goto(server.url)
    page.fill("#name", "Grandma")
    page.get_by_role("link", name="Learn in three minutes").tap()
    says, action = page.locator(".says"), page.locator(".lesson .action")
    expect(says).to_have_text("Be the first to get rid of all your cards.")
    assert_accessible(page)
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    page.context.set_offline(True)

    for step in data_in(page):
        expect(says).to_have_text(step["say"])
        assert page.evaluate(FAULTS) == [], step["say"]
        if step["title"] == "Equal or lower" and step["tries"]:
            page.get_by_role("button", name="King of spades").tap()
            action.tap()
            expect(says).to_contain_text("A King is higher than the Seven")
            expect(page.locator(".lesson .held.hinted")).to_have_attribute("data-rank", "4")
            assert faults_at_every_size(page) == {}
        if not step["tries"]:
            page.get_by_role("button", name="Next").tap()
            continue
        move = next(each["move"] for each in step["tries"] if each["view"])
        for card in move.get("hand", []):
            page.locator(f".lesson [data-cards='{card}0']").tap()
        for slot in move.get("table", [move.get("slot")]):
            page.locator(f".lesson [data-slot='{slot}']").tap()
        action.tap()

    expect(page.locator(".lesson .standings")).to_contain_text("+64")
    assert faults_at_every_size(page) == {}
    page.get_by_role("button", name="Keep Hints on").tap()
    expect(page.locator("#name")).to_have_value("Grandma")
    expect(page.locator("#dialog")).to_be_hidden()
    assert page.evaluate("localStorage['swipe.hints']") == "true"


def test_swoops_lesson_by_keyboard_is_spoken_and_survives_a_reload(visitors, server):
    page = visitors.new(reduced_motion="reduce")
    page.goto(f"{server.url}/learn/?preset=swoop")
    says = page.locator(".coach").get_by_role("status")
    page.get_by_role("button", name="Next").focus()
    key(page, "Enter")
    key(page, "k")
    expect(says).to_have_text("Kings are too high to go on Sevens.")
    key(page, "7")
    expect(says).to_have_text("Good. Now press “Play a Seven”.")
    key(page, "Enter")
    expect(page.locator(".spoken")).to_contain_text("Learner: a Seven")
    key(page, "Enter")
    expect(says).to_contain_text("Play all three Fives.")
    page.reload()
    expect(says).to_contain_text("Play all three Fives.")
    assert_accessible(page)
    page.get_by_role("button", name="Back").click()
    expect(says).to_contain_text("Tap one that fits.")
    page.get_by_role("button", name="Skip").click()
    expect(page).to_have_url(f"{server.url}/")


def test_the_lesson_in_the_lobby_has_the_tables_rules_and_costs_no_seat(visitors, server, code, player):
    host = player(server, "Bob").join()
    host.do("configure", preset="swoop", options={"players": 2, "ten_points": 20})
    ann = open_table(visitors, server, code, "phone").join("Ann")
    page, sockets = ann.page, []
    expect(page.locator("[data-late]:disabled")).to_have_count(0)
    assert not page.evaluate(
        "performance.getEntries().some(({ name }) => /lesson|look-back|learning.css/.test(name))"
    )
    page.on("websocket", lambda socket: sockets.append(socket))
    page.get_by_role("link", name="Learn in three minutes").click()
    expect(page.locator(".says")).to_be_visible()
    assert any("A Ten left over costs 20 points" in step["say"] for step in data_in(page))

    host.do("start")
    page.get_by_role("button", name="Go to the table").click()
    expect(page.locator("#dialog")).to_be_hidden()
    expect(page.locator("#hand button").first).to_be_visible()
    assert (sockets, host.state["seats"][1]["away"], ann.faults()) == ([], False, [])


def test_look_back_opens_from_the_results_without_leaving_the_table(visitors, server, code, player):
    cookie = uuid.uuid4().hex
    ann, bob = (player(server, "Ann", cookies={"swipe_browser": cookie}).join(), player(server, "Bob").join())
    ann.do("configure", options={"players": 2, "rounds": 1})
    hands = [ann.do("start")["hand"], bob.sees(lambda state: state["hand"])["hand"]]
    play_until([ann, bob], lambda state: state["phase"] == "game_over")
    table = open_table(visitors, server, code)
    page, sockets = table.page, []
    page.context.add_cookies([{"name": "swipe_browser", "value": cookie, "url": server.url}])
    table.join("Ann")
    page.on("websocket", lambda socket: sockets.append(socket))
    page.get_by_role("link", name="Look back").click()

    def cards(selector):
        return page.locator(f".look-back {selector} playing-card").evaluate_all(
            "cards => cards.map((card) => card.getAttribute('card')).sort()"
        )

    expect(page.locator(".caption")).to_contain_text("Every card is face up.")
    assert [cards(".hand"), cards(".open-hand")] == [sorted(hand) for hand in hands]
    assert "back" not in cards(".slot:visible")
    page.get_by_label("Place in the round").press("End")
    expect(page.locator(".caption")).to_contain_text("out!")
    page.get_by_role("button", name="Close").click()
    expect(table.button("Play again")).to_be_visible()
    assert (sockets, bob.state["seats"][0]["away"], table.faults()) == ([], False, [])

    table.tool("Scores & log")
    page.locator("#scores").get_by_role("link", name="Look back").click()
    expect(page.locator(".caption")).to_contain_text("Every card is face up.")
    expect(page.locator("#scores")).to_be_hidden()


@pytest.fixture(scope="module")
def round_of_eight(server):
    cookie = uuid.uuid4().hex
    script = (
        f"from tests.support.results import record_round_for as r; print(r({cookie!r}, seed=2, players=8))"
    )
    game = server.swipe("shell", "-c", script).split()[-1]
    return f"{server.url}/games/{game}/rounds/1/", {
        "name": "swipe_browser",
        "value": cookie,
        "url": server.url,
    }


def test_a_guest_steps_plays_and_drags_through_a_round_from_funtistics(visitors, server, round_of_eight):
    page = visitors.new("phone")
    page.context.add_cookies([round_of_eight[1]])
    page.goto(server.url)
    page.click("#more summary")
    page.get_by_role("link", name="Funtistics").click()
    page.get_by_role("link", name="Look back").click()
    slider, caption = page.get_by_label("Place in the round"), page.locator(".caption")
    expect(slider).to_have_value("0")
    replay = data_in(page)
    first, *_, last = replay["marks"]
    assert faults_at_every_size(page) == {}
    assert_accessible(page)

    page.get_by_role("button", name="Next move").dblclick()
    page.get_by_role("button", name="Previous move").click()
    expect(slider).to_have_value("1")
    slider.fill(str(last["at"] - 2))
    page.get_by_role("button", name="Play the replay").click()
    expect(caption).to_contain_text(last["reason"])
    expect(page.get_by_role("button", name="Play the replay")).to_be_visible()
    expect(slider).to_have_value(str(last["at"]))

    page.get_by_role("button", name="Marked move 1").click()
    expect(caption).to_contain_text(f"{first['played']} {first['expert']}")
    expect(page.locator(".look-back button.hinted").first).to_be_visible()
    assert faults_at_every_size(page) == {}
    page.locator(".open-hand").nth(3).click()
    frame = replay["frames"][first["at"]]
    on_table = [slot["up"] for slot in frame["view"]["seats"][3]["table"]] + frame["down"][3]
    expect(page.locator(".seat-spread playing-card")).to_have_count(
        len(frame["hands"][3]) + sum(map(bool, on_table))
    )
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.locator("#dialog-heading")).to_have_text("Funtistics")
    expect(page.locator("#dialog")).not_to_have_class(re.compile("staged"))


def test_look_back_is_all_in_the_catalogue(visitors, server, round_of_eight):
    page = visitors.new(locale=PSEUDO)
    page.context.add_cookies([round_of_eight[1]])
    page.goto(f"{server.url}/funtistics/")
    assert_all_marked(page)
    page.goto(round_of_eight[0])
    names = [seat["name"] for seat in data_in(page)["frames"][0]["view"]["seats"]]
    assert_all_marked(page, *names)
    page.locator(".marks button").first.click()
    page.locator(".open-hand").nth(1).click()
    assert_all_marked(page, *names)


def test_both_screens_hold_with_the_systems_text_doubled(visitors, server, round_of_eight):
    page = visitors.new("phone", reduced_motion="reduce")
    page.context.add_cookies([round_of_eight[1]])
    devtools = page.context.new_cdp_session(page)
    for url in (f"{server.url}/funtistics/", f"{server.url}/learn/#7", round_of_eight[0]):
        page.goto(url)
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        expect(page.locator("body")).to_have_css("font-size", "32px")
        expect(page.locator("#no-scripts")).to_have_count(0)
        found = (
            page.evaluate(TEXT_FAULTS) if "funtistics" in url else set(page.evaluate(FAULTS)) - {"it scrolls"}
        )
        assert not found, url


@pytest.mark.pixels
def test_both_screens_are_large_and_clear(visitors, server, round_of_eight):
    page, meter = visitors.new(reduced_motion="reduce", **large_and_clear(server)), LargeAndClear()
    page.context.add_cookies([round_of_eight[1]])
    found = []
    for url in (f"{server.url}/learn/#7", round_of_eight[0]):
        page.goto(url)
        page.locator(".marks button" if "rounds" in url else ".go-back").first.click()
        for width, height in SIZES["phone"], SIZES["sideways"], IPAD:
            page.set_viewport_size({"width": width, "height": height})
            # Look back scrolls, and its buttons stay in view over it.
            faults = [fault for fault in page.evaluate(FAULTS) if not re.match("it scrolls|transport", fault)]
            found += [f"{url} at {width}: {fault}" for fault in faults + meter.faults(page)]
    assert not found, "\n".join(found)
