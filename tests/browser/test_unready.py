"""A page whose scripts are late, or never come."""

import pytest
from playwright.sync_api import expect

from tests.support.pseudo import PSEUDO, assert_all_marked
from tests.support.table_page import open_table

FAILED, WAITING = "Part of this page did not load.", "This page has not finished loading."


@pytest.fixture
def table(visitors, server, code):
    visitors.expected += ["ERR_FAILED"]
    return open_table(visitors, server, code, "phone")


def test_a_script_that_failed_is_reported_and_the_link_mends_it(table):
    page = table.page
    page.route("**/player/fan.js", lambda route: route.abort())
    table.visit("Ann")
    expect(page.get_by_text(FAILED)).to_be_in_viewport()
    expect(page.get_by_text(WAITING)).to_be_hidden()
    page.unroute("**/player/fan.js")
    page.get_by_role("link", name="Load it again").click()
    expect(page.locator("#felt")).to_be_visible()
    expect(page.locator(".unready:visible")).to_have_count(0)


def test_slow_scripts_are_only_called_late_and_the_notice_goes_when_they_come(table, server):
    page, held = table.page, []
    page.route("**/common/site.js", lambda route: held.append(route))
    page.goto(f"{server.url}/score/", wait_until="commit")
    notice = page.locator("#no-scripts")
    delay = page.wait_for_function(
        "() => document.querySelector('#no-scripts')?.getAnimations()[0]?.effect.getTiming().delay"
    )
    assert 4000 <= delay.json_value() <= 8000
    expect(page.get_by_text(WAITING)).to_be_visible()
    expect(page.get_by_text(FAILED)).to_be_hidden()
    held[0].continue_()
    expect(notice).to_have_count(0)
    expect(page.get_by_label("Player 1")).to_be_visible()


def test_with_no_script_at_all_the_page_says_so_in_its_language(visitors, server, code):
    visitors.expected += ["ERR_FAILED"]
    page = visitors.new("phone", locale=PSEUDO)
    page.route("**/*.js", lambda route: route.abort())
    page.goto(f"{server.url}/t/{code}/tv/")
    page.locator("#no-scripts").evaluate("notice => notice.getAnimations()[0]?.finish()")
    expect(page.locator("#no-scripts a")).to_be_in_viewport()
    expect(page.locator("#too-old")).to_be_hidden()
    assert_all_marked(page, code)
