import json
import re

from playwright.sync_api import expect

from tests.browser.test_family import become, kept_by_socket, link_of
from tests.support.browser import assert_accessible
from tests.support.pages import press


def type_in(page, **entries):
    for name, typed in entries.items():
        page.get_by_role("textbox", name=name, exact=True).fill(typed)


def expect_totals(page, *totals):
    expect(page.locator("tfoot td")).to_have_text([str(total) for total in totals])


def open_sheet(visitors, server, names, entries, **more):
    """With a sheet stored as release 520937e stores it."""
    rules = {"preset": "swipe", "target": "500", "rounds": "", "ten": "50", "wild": "none", "lead": 0}
    sheet = rules | {"names": names, "entries": entries, "next": [], "correction": None}
    stored = json.dumps(json.dumps(sheet | {"started": True, "ended": False} | more))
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
    press(page, "Tap cards")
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


def test_rounds_handed_in_offline_are_all_kept_and_added_once_on_reconnecting(visitors, server):
    visitors.expected += ["ERR_INTERNET_DISCONNECTED"]
    page = open_sheet(visitors, server, ["Ann", "Bo"], [["0", "5"]] * 12)
    page.context.set_offline(True)
    for number, (ann, bo) in enumerate([("7", "0"), ("0", "K K"), ("3", "3")], start=14):
        type_in(page, Ann=ann, Bo=bo)
        press(page, "Add round")
        expect(page.locator("#round-heading")).to_have_text(f"Round {number}")
    expect(page.get_by_text("All that you typed is kept").last).to_be_in_viewport(ratio=1)
    expect(page.locator("#save")).to_be_in_viewport(ratio=1)
    press(page, "Add round")
    expect(page.locator("#round-problem")).to_have_text("Type the points, or press Out.")
    press(page, "Correct round 13")
    type_in(page, Ann="8")
    press(page, "Save correction")
    expect(page.locator("#waiting b")).to_have_text(["8", "0", "0", "K K", "3", "3"])
    assert_accessible(page)
    page.context.set_offline(False)
    expect_totals(page, 8, 80)
    expect(page.locator("#standing")).to_contain_text("Round 15 does not add up")
    expect(page.locator("#game .keeper-trouble:visible, #waiting:visible")).to_have_count(0)


def test_nothing_typed_is_dropped_without_a_question(visitors, server):
    page = open_sheet(visitors, server, ["Ann", "Bo"], [["0", "5"], ["6", "0"]])
    bo = page.get_by_role("textbox", name="Bo")
    type_in(page, Bo="25")
    press(page, "Cards left for Bo")
    press(page, "Tap cards")
    press(page, "King of clubs")
    press(page, "Take one back")
    press(page, "Done")
    expect(bo).to_have_value("25")

    press(page, "Correct round 1")
    type_in(page, Bo="9")
    press(page, "Correct round 1")
    for way_out in ("Correct round 2", "Cancel", "Add a missed round before it"):
        press(page, way_out)
        press(page, "Go back to it")
        expect(bo).to_have_value("9")
    press(page, "Delete round")
    type_in(page, Bo="26")
    press(page, "Undo")
    press(page, "Save correction")
    expect_totals(page, 6, 9)
    expect(bo).to_have_value("26")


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
    page.get_by_label("Sits after").last.select_option("Ann")
    assert_accessible(page)
    press(page, "Back to the sheet")
    expect(page.locator("#standing")).to_contain_text("Di leads round 2")
    expect(page.locator(".keeper-entry > label[for]")).to_have_text(["Ann", "Di", "Cy"])
    type_in(page, Ann="3", Cy="4", Di="0")
    press(page, "Add round")
    expect_totals(page, 3, 20, "50 Not playing", 14)

    press(page, "Correct round 1")
    expect(page.get_by_label("Did not play: Di")).to_be_checked()
    type_in(page, Bo="80")
    press(page, "Save correction")
    expect_totals(page, 3, 30, "80 Not playing", 14)
    press(page, "Correct round 1")
    type_in(page, Di="7")
    press(page, "Save correction")
    expect_totals(page, 3, 7, "80 Not playing", 14)

    press(page, "Correct round 2")
    press(page, "Add a missed round before it")
    type_in(page, Ann="1", Di="2", Cy="0")
    press(page, "Add round")
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["Out", "1 total 1", "3 total 4"])


def test_a_sheet_that_2_0_0_left_waiting_for_its_connection_opens_whole(visitors, server):
    waiting = {"correction": {"round": 0, "typed": ["0", "cards K K", "4", None]}, "handedIn": True}
    rest = {"next": ["", "", "7", "1+2"], "dropped": [1], "id": "1-2-3"}
    entries = [["0", "5", "4", None], ["9", None, "out", "2"]]
    page = open_sheet(visitors, server, ["Ann", "Bo", "Cy", "Di"], entries, **waiting, **rest)
    expect_totals(page, 9, "20 Not playing", 4, 10)
    expect(page.get_by_role("textbox", name="Di")).to_have_value("1+2")


def test_long_names_leave_every_column_whole(visitors, server):
    names = ["Ann", "Wolfeschlegelsteinha", "Grandma Rosalind", "Bartholomew"]
    page = open_sheet(visitors, server, names, [["0", "105", "110", "120"]])
    expect(page.locator("tfoot td").last).to_be_in_viewport(ratio=1)
    assert page.locator("#sheet .scroll-x").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    expect(page.locator(".keeper-slide")).to_be_hidden()


def test_a_sheet_is_saved_unfinished_taken_up_elsewhere_and_finished(visitors, server, code):
    link = link_of(kept_by_socket(server, code), code, "Bob")
    phone = open_sheet(visitors, server, ["Dad", "Zoë"], [["0", "31"]])
    laptop = open_sheet(visitors, server, ["Al", "Jo"], [["9", "0"]])
    for page in phone, laptop:
        become(page, link)
        page.goto(f"{server.url}/score/")
    type_in(phone, Zoë="K K")
    press(phone, "Save to our table", "link")
    phone.get_by_role("combobox", name="Dad").select_option("Bob")
    press(phone, "Save")
    expect(phone.get_by_text("The sheet is saved.")).to_be_visible()

    laptop.reload()
    press(laptop, "Unfinished score sheets at Sunday cards", "link")
    press(laptop, "Take it up", "link")
    press(laptop, "Take it up")
    press(laptop, "Bob went out")
    press(laptop, "Add round")
    expect_totals(laptop, 0, 51)
    press(laptop, "End game now")
    expect(laptop.locator("#standing")).to_contain_text("Bob wins")
    press(laptop, "Save to our table", "link")
    press(laptop, "Same game: replace it")
    expect(laptop.locator("#dialog .kept-sheet")).to_contain_text(
        re.compile(r"Bob\s*Zoë.*Total\s*0\s*51", re.DOTALL)
    )

    phone.reload()
    press(phone, "End game now")
    press(phone, "Save to our table", "link")
    expect(phone.locator("#dialog .totals")).to_contain_text("Zoë 51")
    assert_accessible(phone)
    press(phone, "Another game: keep both")
    expect(phone.get_by_text("The game is in the record.")).to_be_visible()
    games = phone.request.get(f"{server.url}/api/tables/{code}/").json()["games"]
    totals = [[(each["name"], each["total"]) for each in game["players"]] for game in games]
    assert totals == [[("Bob", 0), ("Zoë", 31)], [("Bob", 0), ("Zoë", 51)]]
