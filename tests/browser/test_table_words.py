"""Every word at the table comes from the catalogue."""

import pytest
from playwright.sync_api import expect

from game.table.names import ROBOT_NAMES
from tests.support.pseudo import PSEUDO, assert_all_marked
from tests.support.rigging import holding, seconds_pass
from tests.support.table_page import FORTY_CARDS, open_table

SLOTS = {"up": "4H - TS -", "down": "2C 9D 4H -"}


@pytest.mark.parametrize("preset", ["boxed", "swoop"])
def test_no_text_at_the_table_or_on_the_tv_is_unmarked(visitors, server, code, player, preset):
    ann = open_table(visitors, server, code, locale=PSEUDO, pointers=True).join("Ann")
    bob, mom = (player(server, name).join() for name in ("Bob", "Mom"))
    tv = open_table(visitors, server, code, locale=PSEUDO).join(suffix="tv/")
    page = ann.page

    def check(*tables):
        for table in tables or (ann, tv):
            assert_all_marked(table.page, code, "Ann", "Bob", "Mom", "Cy", "Eve", "TV", *ROBOT_NAMES)

    def send(type, **fields):
        page.evaluate("frame => tableSocket.send(JSON.stringify(frame))", {"type": type, **fields})

    ann.choose(preset)
    send("configure", options={"target": 5})
    expect(page.locator("#refusal")).not_to_be_empty()
    page.click("#start")
    ann.sees(lambda state: state["phase"] == "playing")
    ann.plant(holding(FORTY_CARDS, **SLOTS), holding("3C 3D"), pile="KS 9C 9D")
    page.check("#hints")
    expect(page.locator("#hint")).to_be_visible()
    for rank in "K9":
        ann.held(rank).first.click()
        check()

    mom.close()
    cy = open_table(visitors, server, code, locale=PSEUDO).join("Cy")
    cy.page.click("#notices .primary")
    send("lock", on=True)
    ann.sees(lambda state: state["locked"] and state["claims"])
    eve = open_table(visitors, server, code, locale=PSEUDO).visit("Eve")
    ann.sees(lambda state: state["knocks"])
    page.click("#menu-button")
    page.click(".menu [data-open=people]")
    check(ann, tv, cy, eve)
    page.click("#add-player")
    expect(page.locator("#second-name")).to_be_visible()
    check(ann)
    page.keyboard.press("Escape")
    page.click("#menu-button")
    page.click(".menu [data-open=people]")
    page.click("#move-seat")
    expect(page.locator(".move-link")).to_be_visible()
    page.keyboard.press("Escape")

    ann.plant(holding("2C 4C"), holding("3C"), turn=1, sheet=[[0, 0, 0, 499]])
    ann.rig(seconds_pass(61))
    check()
    bob.do("play", move=bob.sees(lambda state: state["hand"] == ["3C"])["move"], hand=["3C"], table=[])
    for table in ann, tv:
        table.sees(lambda state: state["winners"])
    check()
    page.click("#leave")
    expect(page.locator("#rejoin")).to_be_visible()
    check(ann)
