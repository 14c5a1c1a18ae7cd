import re

from playwright.sync_api import expect

from tests.support.browser import SIZES, assert_accessible
from tests.support.pages import sit_down

PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
SMALL_TARGETS = """[...document.querySelectorAll('.home :is(a, button, input, summary)')]
    .filter((target) => target.checkVisibility())
    .map((target) => target.closest('label') ?? target)
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML)"""


def assert_fits_every_screen(page):
    for size, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(PAGE_SIZE) == [width, height]
        assert page.evaluate(SMALL_TARGETS) == [], size
        expect(page.locator(".home-join")).to_be_in_viewport(ratio=1)


def test_a_guest_mends_a_mistake_joins_and_finds_the_game_again(visitors, server, code, player):
    page = visitors.new("phone")
    page.goto(server.url)
    assert_fits_every_screen(page)
    assert_accessible(page)

    page.get_by_label("Your name").fill("Ann")
    expect(page.locator("#my-avatar img")).to_have_attribute("src", re.compile("name=Ann"))
    page.get_by_label("Table code").fill("no!")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Table code")).to_have_accessible_description(re.compile("only the letters"))
    expect(page.get_by_label("Table code")).to_be_focused()
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    assert_fits_every_screen(page)

    host = player(server, "Bo").join()
    sit_down(page, server, f"{server.url}/t/{code.lower()}/", "Ann")
    host.sees(lambda state: state["seats"][1]["name"] == "Ann")
    host.do("start")

    page.goto(server.url)
    game = page.get_by_role("link", name=f"Sit down at table {code}")
    expect(page.locator(".home-join")).to_contain_text(
        re.compile("Hello, Ann.*In round 1: Bo, Ann", re.DOTALL)
    )
    assert_fits_every_screen(page)
    assert_accessible(page)
    game.click()
    page.wait_for_url(f"**/t/{code}/")


def test_playing_robots_unnamed_still_leaves_a_link_to_ask_for_a_name(visitors, server, code):
    page = visitors.new("phone")
    page.goto(server.url)
    page.get_by_role("button", name="Play robots now").click()
    expect(page.locator("body[data-code] playing-card:not([card=back])").first).to_be_visible()

    page.goto(f"{server.url}/t/{code}/")
    expect(page.get_by_role("heading", name=f"invited to table {code}")).to_be_visible()
    assert_fits_every_screen(page)
    assert_accessible(page)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Join table").click()
    expect(page.locator("body")).to_have_attribute("data-code", code)
