"""The lobby as its host and its guests see it, and Play robots now."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import another_table
from tests.support.table_page import open_table


def test_a_guest_reads_the_rules_in_force_and_has_no_form(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    bob = open_table(visitors, server, code, "phone").join("Bob")
    rules = bob.page.locator("#in-force li")
    expect(bob.page.locator("#lobby-heading")).to_have_text("Ann is hosting")
    expect(bob.page.locator(".lobby :is(input, select):visible, #start:visible")).to_have_count(0)
    expect(rules.first).to_have_text(
        f"Swipe for 4, to 500. It takes about {ann.state['plan']['minutes']} minutes."
    )
    assert bob.faults() == []
    assert_accessible(bob.page)

    bob.tool("Rules")
    expect(bob.page.locator("#dialog-heading")).to_have_text("Rules of Swipe")
    ann.choose("swoop", ten_points=20)
    expect(bob.page.locator("#dialog-heading")).to_have_text("Rules of Swoop")
    expect(bob.page.locator("#dialog .card-values")).to_contain_text("Ten 20 points")
    bob.page.keyboard.press("Escape")
    expect(rules.filter(has_text="House rule")).to_contain_text(["costs 20"])
    expect(rules.filter(has_text="If nothing fits, pick up")).to_be_visible()

    bob.tool("Help")
    expect(bob.page.locator("#help-turn")).to_contain_text("Higher is not allowed.")
    ann.tool("Leave")
    bob.page.keyboard.press("Escape")
    expect(bob.button("Start game")).to_be_visible()


def test_the_hosts_form_tells_the_truth(visitors, server, code):
    ann = open_table(visitors, server, code, "phone").join("Ann")
    page, swipe = ann.page, ann.page.locator("[name=preset] option").first
    expect(swipe).to_contain_text("Two regular decks")
    ann.choose(wilds=True)
    expect(swipe).to_contain_text("Two decks with jokers")
    expect(page.locator("#choices summary")).to_have_text("House rules 1 changed")
    expect(page.locator("[data-changed]")).to_contain_text(["Do you play with jokers?"])

    page.locator("#choices summary").click()
    page.locator("[type=number][name=target]").fill("250")
    page.keyboard.press("Enter")
    plan = ann.sees(lambda state: state["options"]["target"] == 250)["plan"]
    expect(page.get_by_label("Play to")).to_have_value("250")
    expect(page.locator(".targets option")).to_have_text(
        [f"To {each['target']} · {each['minutes']} min" for each in plan["targets"]]
    )
    expect(page.locator(".lobby.goes-on")).to_be_visible()
    ann.choose(target=100)
    expect(page.locator(".targets option")).to_have_count(5)


def test_play_robots_now_is_short_and_then_as_this_device_last_played_alone(visitors, server, code):
    ann = open_table(visitors, server, code)

    def play_robots_now():
        ann.page.goto(server.url)
        another_table(ann.page)
        ann.state = None
        ann.button("Play robots now").click()
        return ann.sees(lambda state: state["phase"] == "playing")

    assert play_robots_now()["options"]["target"] == 100
    ann.state = None
    chosen = ann.join("Ann").start("swoop", players=3, robot_level="easy", rounds=2).state
    again = play_robots_now()
    assert (again["preset"], again["options"]) == ("swoop", chosen["options"])

    ann.page.evaluate("""localStorage.setItem("swipe.soloGame", '{"options": {"players": 99}}')""")
    assert play_robots_now()["options"]["target"] == 100
