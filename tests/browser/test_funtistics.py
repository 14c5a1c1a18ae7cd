from playwright.sync_api import expect

from tests.support.accounts import sign_up_in
from tests.support.browser import assert_accessible
from tests.support.rigging import holding
from tests.support.table_page import open_table


def figure(page, name):
    return page.locator(".figures > div").filter(has=page.get_by_text(name, exact=True)).locator("dd")


def test_a_win_shows_in_funtistics_and_on_the_leaderboard_at_the_table(visitors, server, code):
    table = open_table(visitors, server, code, "phone")
    page, dialog = table.page, table.page.locator("#dialog")
    page.goto(server.url)
    page.get_by_role("link", name="Funtistics").click()
    expect(dialog.get_by_role("link", name="Sign in")).to_be_visible()
    assert_accessible(page)

    name = sign_up_in(page, server)
    table.join().start(players=2).plant(holding("TS"), holding("TD TH"), sheet=[[17, 450]])
    table.take_turn()
    table.tool("Funtistics")
    for label, value in {
        "Wins": "1",
        "Win rate": "100%",
        "Best winning score": "17",
        "10 swipes": "1",
    }.items():
        expect(figure(page, label)).to_have_text(value)
    expect(dialog.get_by_role("img", name="Points in each round, oldest first: 0")).to_be_visible()
    expect(dialog.get_by_text("With 1 robot")).to_be_visible()
    assert_accessible(page)

    dialog.get_by_role("link", name="Leaderboard").click()
    dialog.get_by_role("link", name="Friends").click()
    expect(dialog.locator("tbody tr")).to_have_text([f"1 {name} (you) 1 1 100%"])
    assert_accessible(page)
    dialog.get_by_role("link", name="Full tables").click()
    expect(dialog.get_by_text("The top spot is free")).to_be_visible()
    dialog.get_by_role("link", name=name).click()
    expect(figure(page, "Games")).to_have_text("1")
    assert page.url == table.url

    for path in ("funtistics", "leaderboard", "friends", "feedback"):
        page.goto(f"{server.url}/{path}/")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert_accessible(page)
