import json
import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import press


def type_in(page, **entries):
    for name, typed in entries.items():
        page.get_by_role("textbox", name=name, exact=True).fill(typed)


def expect_totals(page, *totals):
    expect(page.locator("tfoot td")).to_have_text([str(total) for total in totals])


def open_sheet(visitors, server, names, entries):
    """With a sheet stored as release 520937e stores it."""
    rules = {"preset": "swipe", "target": "500", "rounds": "", "ten": "50", "wild": "none", "lead": 0}
    sheet = rules | {"names": names, "entries": entries, "next": [], "correction": None}
    stored = json.dumps(json.dumps(sheet | {"started": True, "ended": False}))
    page = visitors.new("phone")
    page.add_init_script(f"localStorage['swipe.score-sheet'] ??= {stored}")
    page.goto(f"{server.url}/score/")
    expect(page.locator("tbody tr")).to_have_count(len(entries))
    return page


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
    press(page, "Erase the sheet")
    expect(page.get_by_label("Player 3")).to_have_value("Cy")
    press(page, "Undo")
    expect(standing).to_be_visible()
    expect_totals(page, 73, 150, 52)


def test_a_round_handed_in_offline_says_so_and_is_added_once_on_reconnecting(visitors, server):
    visitors.expected += ["ERR_INTERNET_DISCONNECTED"]
    page = open_sheet(visitors, server, ["Ann", "Bo"], [["0", "5"]] * 12)
    page.context.set_offline(True)
    type_in(page, Ann="7", Bo="0")
    press(page, "Add round")
    expect(page.get_by_text("This round will be added")).to_be_in_viewport(ratio=1)
    expect(page.locator("#save")).to_be_in_viewport(ratio=1)
    press(page, "Add round")
    page.context.set_offline(False)
    expect_totals(page, 7, 60)
    expect(page.locator("#round-heading")).to_have_text("Round 14")
    expect(page.locator("#game .keeper-trouble")).to_be_hidden()


def test_a_correction_opens_in_view_and_new_game_asks_first(visitors, server):
    page = open_sheet(visitors, server, ["Ann", "Bo", "Cy"], [["0", "5", "1"]] * 12)
    press(page, "Correct round 1")
    for part in ("#round-heading", "#entry-2", "#save"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#entry-2")).to_have_attribute("inputmode", "numeric")
    press(page, "New game")
    expect(page.get_by_text("This sheet will be erased")).to_be_visible()
    page.reload()
    expect_totals(page, 0, 60, 12)


def test_players_join_and_drop_out_between_rounds(visitors, server):
    page = open_sheet(visitors, server, ["Ann", "Bo", "Cy"], [["0", "50", "10"]])
    press(page, "Add or drop a player")
    for _ in range(2):
        press(page, "+ Add a player")
    type_in(page, **{"Player 5": "Di"})
    page.get_by_label("Dropped out: Bo").check()
    assert_accessible(page)
    press(page, "Back to the sheet")
    expect(page.locator("#standing")).to_contain_text("Cy leads round 2")
    expect(page.locator(".keeper-entry label")).to_have_text(["Ann", "Cy", "Di"])
    type_in(page, Ann="3", Cy="4", Di="0")
    press(page, "Add round")
    expect_totals(page, 3, "50 Not playing", 14, 20)

    press(page, "Correct round 1")
    expect(page.locator(".keeper-entry label")).to_have_text(["Ann", "Bo", "Cy"])
    type_in(page, Bo="80")
    press(page, "Save correction")
    expect_totals(page, 3, "80 Not playing", 14, 30)


def test_long_names_leave_every_column_whole(visitors, server):
    names = ["Ann", "Wolfeschlegelsteinha", "Grandma Rosalind", "Bartholomew"]
    page = open_sheet(visitors, server, names, [["0", "105", "110", "120"]])
    expect(page.locator("tfoot td").last).to_be_in_viewport(ratio=1)
    assert page.locator("#sheet .scroll-x").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    expect(page.locator(".keeper-slide")).to_be_hidden()
