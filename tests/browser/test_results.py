"""A round's reveal, the podium, and what the next deal leaves alone."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.player import Player
from tests.support.rigging import holding, seconds_pass
from tests.support.table_page import open_table

# Holds every animation at its start, so that the test need not race the reveal.
FREEZE = """() => addEventListener("animationstart", () => {
  for (const each of document.querySelector(".revealing")?.getAnimations({subtree: true}) ?? []) {
    each.pause();
    each.currentTime = 0;
  }
})"""


def top_to_bottom(names):
    return [name.inner_text() for name in sorted(names.all(), key=lambda name: name.bounding_box()["y"])]


def test_a_round_is_revealed_a_press_skips_it_and_the_next_deal_leaves_chat_alone(visitors, server, code):
    ann = open_table(visitors, server, code, "phone", reduced_motion="no-preference").join("Ann")
    bob = Player(server, code, "Bob").join()
    page = ann.page
    ann.start(players=2)
    expect(page.locator("#chat-button")).to_be_enabled()
    assert page.locator("link[href$='results.css']").count() == 0

    ann.plant(holding("5C"), holding("KC KD TS"), sheet=[[60, 20]])
    expect(page.locator(".with-results")).to_be_attached()
    page.evaluate(FREEZE)
    ann.take_turn()
    page.wait_for_function("() => document.getAnimations().some(each => each.playState === 'paused')")
    names = page.locator(".standing-name")
    assert top_to_bottom(names) == ["Bob", "Ann"]
    expect(page.locator(".standing-points").last).to_have_css("opacity", "0")
    page.locator(".results-note").click()
    assert top_to_bottom(names) == ["Ann", "Bob"]
    expect(page.locator(".standing-points")).to_have_text(["+0 points", "+70 points"])
    expect(page.locator(".finish-note")).to_contain_text("The game ends if Bob gets 410 more points.")

    ann.button("Score sheet").click()
    expect(page.locator("#scores tfoot td")).to_have_text(["60", "90"])
    page.keyboard.press("Escape")
    ann.resize((360, 500))
    assert page.locator(".sheet.in-results").evaluate("panel => (panel.scrollTop = 20, panel.scrollTop)") > 0

    page.locator("#chat-button").click()
    page.locator("#chat textarea").click()
    page.keyboard.type("Well pl")
    ann.rig(seconds_pass(25))
    ann.sees(lambda state: state["round"] == 3)
    page.keyboard.type("ayed 77")
    expect(page.locator("#chat textarea")).to_have_value("Well played 77")
    expect(page.locator("#chat")).to_be_visible()
    page.keyboard.press("Escape")

    page.emulate_media(reduced_motion="reduce")
    ann.plant(holding("TC"), holding("KC"), pile="KS QS JS 9S 8S 7S 6S", sheet=[[60, 20], [0, 475]])
    ann.take_turn()
    expect(page.locator(".game-podium li")).to_have_text(["Ann160 points", "Bob2505 points"])
    expect(page.locator("#last-play")).to_have_text("Ann: a Ten — Swipe! — out! You win!")
    expect(page.locator(".feats li")).to_have_text(["Biggest swipeAnn · 8 cards"])
    assert page.locator(".revealing").count() == 0
    assert page.locator(".sheet.in-results").evaluate("panel => panel.scrollTop") == 0
    assert ann.faults() == []
    assert_accessible(page)
    bob.close()
