import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import press


def type_in(page, **entries):
    for name, typed in entries.items():
        page.get_by_role("textbox", name=name, exact=True).fill(typed)


def expect_totals(page, *totals):
    expect(page.locator("tfoot td")).to_have_text([str(total) for total in totals])


def test_an_evening_with_real_cards(visitors, server):
    visitors.expected += ["ERR_INTERNET_DISCONNECTED"]
    page = visitors.new("phone")
    page.goto(f"{server.url}/score/")
    standing = page.locator("#standing")
    type_in(page, **{"Player 1": "Ann", "Player 2": "Bo", "Player 4": "Cy", "Play to": "50"})
    page.get_by_role("radio", name="Swoop").check()
    page.get_by_label("Who leads first?").select_option("Cy")
    press(page, "Start scoring")
    expect(page.get_by_label("Play to")).to_have_accessible_description(re.compile("100 to 500"))
    assert_accessible(page)
    page.get_by_label("Play to").fill("150 pts")
    press(page, "Start scoring")
    expect(standing).to_contain_text("Cy leads round 1")

    type_in(page, Bo="10 3", Cy="２５")
    press(page, "Ann went out")
    press(page, "Add round")
    expect(page.get_by_text("Is that 10 points, or a ten")).to_be_visible()
    press(page, "Cards left for Bo")
    for card in ("10 of diamonds", "Joker", "King of clubs"):
        press(page, card)
    press(page, "Take one back")
    expect(page.get_by_role("dialog")).to_contain_text("= 100")
    assert_accessible(page)
    press(page, "Done")
    press(page, "Add round")
    expect_totals(page, 0, 100, 25)
    expect(standing).to_contain_text("Ann leads round 2")

    page.context.set_offline(True)
    type_in(page, Ann="K K 10 3")
    expect(page.get_by_text("All that you typed is kept")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Correct round 1")
    type_in(page, Cy="50+2")
    press(page, "Save correction")
    expect_totals(page, 0, 100, 52)

    page.reload()
    expect_totals(page, 0, 100, 52)
    expect(page.get_by_role("textbox", name="Ann")).to_have_value("K K 10 3")
    assert_accessible(page)
    type_in(page, Bo="50", Cy="0")
    press(page, "Add round")
    expect(standing).to_contain_text("Cy wins with 52 points!")
    expect(page.get_by_role("button", name="Add round")).to_be_hidden()

    press(page, "New game")
    expect(page.get_by_label("Player 3")).to_have_value("Cy")
    press(page, "Undo")
    expect(standing).to_be_visible()
    expect_totals(page, 73, 150, 52)
