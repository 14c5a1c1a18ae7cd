"""The table on a small screen, with large text, and in browsers with ways of their own."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import IPAD, SIZES
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, open_table

SLOTS = {"up": "4H 9C TS -", "down": "2C 9D 4H 5S"}
# Text that leaves its box or lies on its neighbour's, and names that break within a word.
TEXT_FAULTS = """() => {
  const faults = [];
  const lines = (element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return [...range.getClientRects()].filter((line) => line.width > 1);
  };
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  for (const button of shown(".next button, .actions button, .tool, .call-toggle, .banner button")) {
    const box = button.getBoundingClientRect();
    const spills = (a) => a.left < box.left - 1 || a.right > box.right + 1 || a.top < box.top - 3
      || a.bottom > box.bottom + 3;
    if (lines(button).some(spills)) faults.push(`${button.textContent} spills`);
  }
  for (const out of shown(".leftovers.out:not(:empty)")) {
    const [a] = lines(out), [b] = lines(out.closest(".standing").querySelector(".standing-points"));
    const overlaps = a.right > b.left && a.left < b.right && a.bottom > b.top + 4 && a.top < b.bottom - 4;
    if (overlaps) faults.push("Went out");
  }
  for (const name of shown(".standing-name")) {
    const rows = new Set(lines(name).map((line) => Math.round(line.top)));
    if (rows.size > name.textContent.split(" ").length) faults.push(`${name.textContent} breaks`);
  }
  return faults;
}"""
REFUSE_FIRST_WAKE_LOCK = """{
  window.locks = [];
  let isTapped = false;
  addEventListener("pointerup", () => { isTapped = true; }, true);
  navigator.wakeLock.request = async () => {
    locks.push(isTapped);
    if (!isTapped) throw new DOMException("", "NotAllowedError");
    return new EventTarget();
  };
}"""


@pytest.mark.parametrize("pixels", [24, 32])
def test_the_table_holds_with_large_text(visitors, server, code, player, pixels):
    ann = open_table(visitors, server, code, "phone")
    ann.page.context.new_cdp_session(ann.page).send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
    ann.join("Wolfeschlegelsteinha")
    player(server, "Bob").join()
    assert ann.page.evaluate("getComputedStyle(document.body).fontSize") == f"{pixels}px"

    def assert_holds():
        for size in *SIZES.values(), IPAD:
            ann.resize(size)
            assert ann.faults() + ann.page.evaluate(TEXT_FAULTS) == [], size
        ann.resize(SIZES["phone"])

    assert_holds()
    ann.start(players=8, robot_pace="slow").plant(holding(FORTY_CARDS, **SLOTS), pile="6C 6D")
    ann.held("Q").click()
    assert_holds()
    ann.plant(holding("2C"))
    ann.take_turn()
    assert_holds()


def test_a_hint_a_knock_and_chat_leave_the_last_play_the_faces_and_each_other_in_sight(
    visitors, server, code, player
):
    ann = open_table(visitors, server, code, "phone").join("Ann").start("swoop", players=8)
    ann.page.get_by_label("Hints").check()
    ann.plant(holding("2C 3C", down="KS"), pile="5C")
    ann.slot(0).click()
    ann.confirm()
    ann.page.evaluate("tableSocket.send(JSON.stringify({type: 'lock', on: true}))")
    ann.sees(lambda state: state["locked"])
    player(server, "Eve").knock()
    for part in "#hint", "#last-play", ".banner":
        expect(ann.page.locator(part)).to_be_visible()
    expect(ann.page.locator("#last-play")).to_have_text("Ann: turned over a King, and picked up 1")
    for name, size in SIZES.items():
        ann.resize(size)
        assert ann.faults() == [], name

    ann.resize(SIZES["phone"])
    ann.button("Chat").click()
    expect(ann.page.locator("#chat")).to_be_visible()
    top = ann.page.locator("#chat").bounding_box()["y"]
    for part in ann.page.locator(".banner, .seat:not(.own) .tile").all():
        assert part.bounding_box()["y"] + part.bounding_box()["height"] <= top
    player(server, "Ann", cookies={each["name"]: each["value"] for each in ann.page.context.cookies()}).join()
    expect(ann.button("Play here")).to_be_visible()
    expect(ann.page.locator("#chat")).to_be_hidden()


def test_the_spread_pile_gives_way_to_the_results(visitors, server, code, player):
    ann, bob = open_table(visitors, server, code).join("Ann"), player(server, "Bob").join()
    ann.start(players=2).plant(holding("KC"), holding("2C"), pile="5C", turn=1)
    ann.page.locator("#pile").click()
    bob.sees(lambda state: state["hand"] == ["2C"])
    bob.act()
    expect(ann.page.locator("#spread")).to_be_hidden()


def test_every_step_of_each_slider_shows_on_a_crowded_phone(visitors, server, code):
    ann = open_table(visitors, server, code, "phone").join("Ann").start(players=8, robot_pace="slow")
    ann.plant(holding(FORTY_CARDS, **SLOTS))
    ann.tool("Settings")
    card, face = ann.held("K").locator("playing-card").last, ann.seat(4).locator(".tile-avatar")
    for label, sample in ("Card size", card), ("Video size", face):
        slider, widths = ann.page.get_by_label(label), []
        expect(slider).to_be_visible()
        for key in ["Home", *["ArrowRight"] * 5]:
            slider.press(key)
            widths.append(sample.bounding_box()["width"])
        assert all(larger - smaller > 1 for smaller, larger in pairwise(widths)), widths
    assert ann.page.evaluate(
        """() => {
          document.querySelector("[name=cardScale]").dispatchEvent(new Event("input"));
          return getComputedStyle(document.querySelector("#settings")).backgroundColor;
        }"""
    ).endswith(", 0)")


def test_a_refused_wake_lock_is_asked_for_again_at_the_next_tap(visitors, server, code, player):
    bob = player(server, "Bob").join()
    ann = open_table(visitors, server, code, "phone", has_touch=True)
    ann.page.add_init_script(REFUSE_FIRST_WAKE_LOCK)
    ann.join("Ann")
    bob.do("start")
    ann.page.wait_for_function("() => locks.includes(false)")
    ann.page.locator("#hand button").first.tap()
    ann.page.wait_for_function("() => locks.includes(true)")


def test_camera_advice_in_a_messaging_apps_browser_points_at_no_address_bar(visitors, server, code):
    agent = "Mozilla/5.0 (Linux; Android 13; wv) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"
    ann = open_table(visitors, server, code, "phone", user_agent=agent)
    ann.page.add_init_script(
        "navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotAllowedError'))"
    )
    ann.join("Ann").button("Cam").click()
    expect(ann.page.locator(".toast")).to_contain_text("Open the table in your browser instead")
