"""Seats that come and go, two players on one page, and the TV's remote."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.rigging import holding
from tests.support.table_page import TablePage, open_table


def is_told(table, news):
    expect(table.page.locator("#toasts")).to_contain_text(news)


def covers(table):
    return table.page.locator(".covers button")


def sees_cards(table, *ranks):
    held = table.page.locator("#hand [data-rank]")
    expect(held).to_have_count(len(ranks))
    assert tuple(held.evaluate_all("cards => cards.map(card => card.dataset.rank)")) == ranks


def test_a_latecomer_is_dealt_in_rests_watches_and_keeps_the_result(visitors, server, code, player):
    ann = open_table(visitors, server, code).join("Ann")
    bob = player(server, "Bob").join()
    ann.start(players=2, rounds=2).plant(holding("5C"), holding("KC 4C"))
    zoe = open_table(visitors, server, code, "phone").join("Zoe")
    ann.button("Deal them in").click()
    expect(zoe.page.locator("#watching")).to_contain_text("You’re in at the next deal")
    ann.take_turn()
    ann.button("Ready for next round").click()
    bob.do("ready", round=1)
    expect(zoe.seat(2)).to_contain_text("Zoe")
    assert (zoe.state["seats"][2]["score"], zoe.faults()) == (7, [])

    ann.plant(holding("5C"), holding("2C"), holding("3C"))
    zoe.tool("Take a break")
    is_told(ann, "Zoe is taking a break.")
    expect(zoe.action).to_be_hidden()
    zoe.join().page.mouse.click(180, 330)
    expect(ann.seat(2)).to_contain_text("On a break")
    bob.do("lend", seat=1)
    ann.tool("Take a break")
    for table in ann, zoe:
        expect(table.page.locator("#notices")).to_have_text(
            "The game waits while everyone is on a break or away."
        )
    ann.button("I’m back").click()
    ann.sees(lambda state: not state["waiting"])
    bob.do("back")
    zoe.button("I’m back").click()
    is_told(ann, "Zoe is back.")

    zoe.tool("Just watch")
    zoe.page.locator("#question").get_by_role("button", name="Just watch").click()
    is_told(ann, "Zoe is just watching now.")
    ann.take_turn()
    ann.tool("Scores & log")
    rows = ann.page.locator("#scores tbody tr")
    expect(rows).to_have_text(["Started on7", "1014", "2023"])
    ann.page.keyboard.press("Escape")
    ann.button("Play again").click()
    zoe.sees(lambda state: state["phase"] == "lobby")
    expect(zoe.page.locator(".results-heading")).to_have_text("Ann wins!")
    assert zoe.faults() == []
    zoe.button("Play again").click()
    zoe.button("Sit").click()
    is_told(ann, "Zoe has a seat now.")
    bob.send("leave")
    is_told(ann, "Bob has left the table.")


def test_a_couple_takes_turns_at_one_page_with_covered_hands(visitors, server, code):
    tablet = open_table(visitors, server, code, "tablet").join("Ann").add_player("Bob")
    tablet.start(players=2).plant(holding("9C 2C"), holding("8D 3D"))
    expect(covers(tablet)).to_have_text([re.compile("Ann Your turn"), re.compile("Bob Tap to see")])
    sees_cards(tablet)
    assert_accessible(tablet.page)
    covers(tablet).first.click()
    sees_cards(tablet, "2", "9")
    tablet.held("9").click()
    tablet.confirm("Play a Nine")
    expect(covers(tablet).last).to_contain_text("Bob Your turn")
    sees_cards(tablet)

    tablet.page.reload()
    expect(covers(tablet).last).to_contain_text("Bob Your turn")
    sees_cards(tablet)
    covers(tablet).last.click()
    sees_cards(tablet, "3", "8")
    tablet.held("8").click()
    tablet.confirm("Play an Eight")
    covers(tablet).first.click()
    tablet.held("2").click()
    tablet.confirm("Play a Two")
    tablet.button("Ready for next round").click()
    expect(covers(tablet).first).to_be_visible(timeout=15_000)

    tablet.tool("Take a break")
    expect(covers(tablet).filter(has_text="On a break")).to_have_count(1)
    tablet.button("I’m back").click()

    for name in "Bob", "Ann":
        tablet.tool("Players")
        tablet.button(f"Switch to {name}").click()
        expect(tablet.page.locator(".seat.own")).to_contain_text(name)
    tablet.tool("Leave")
    with tablet.page.expect_navigation(url=re.compile("player=")):
        tablet.page.locator("#question").get_by_role("button", name="Leave").click()
    expect(tablet.page.locator(".seat.own")).to_contain_text("Bob")
    expect(tablet.page.locator("#hand [data-rank]").first).to_be_visible()


def test_two_tabs_of_one_browser_keep_their_own_seats_on_a_reload(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    bob = TablePage(ann.page.context.new_page(), server, code)
    bob.page.goto(f"{server.url}/?code={code}")
    bob.page.get_by_label("Your name").fill("Bob")
    bob.button("Join table").click()
    expect(ann.seat(1)).to_contain_text("Bob")
    for tab, name in (ann, "Ann"), (bob, "Bob"):
        tab.page.reload()
        expect(tab.page.locator(".seat.own")).to_contain_text(name)
    expect(ann.page.locator("#outside")).to_be_hidden()


def test_a_remote_reaches_the_tvs_controls_and_its_way_back(visitors, server, code, player):
    bob = player(server, "Bob").join()
    tv = open_table(visitors, server, code, (1920, 1080)).join("Gran", "tv/")
    assert [each["name"] for each in bob.sees(lambda state: state["watchers"])["watchers"]] == ["TV"]
    reached = []
    for _ in range(3):
        tv.key("ArrowRight")
        reached.append(
            tv.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText")
        )
    assert reached == ["Full screen", "Language", "Leave"]
    tv.key("Enter")
    tv.page.wait_for_url(f"{server.url}/")

    tv.join("Gran").join(suffix="tv/").page.get_by_role("link", name="Back to the table").click()
    expect(tv.page.locator(".seat.own")).to_contain_text("Gran")
