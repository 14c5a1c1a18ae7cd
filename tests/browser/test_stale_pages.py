"""Pages that stay open while their account changes."""

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, sign_in, sign_up, sign_up_in
from tests.support.pages import press


def test_after_a_deletion_elsewhere_the_download_and_the_join_screen_say_so(visitors, server):
    page = visitors.new("phone")
    name = sign_up_in(page, server)
    page.get_by_label("Table code").fill("smith")
    press(page, "Account", "link")
    expect(page.get_by_role("link", name="Download my data")).to_be_visible()
    with page.expect_console_message(lambda message: message.text == "out"):
        page.evaluate("document.addEventListener('signed-out', () => console.log('out'))")
        sign_in(server, name).submit("/account/delete/", password=PASSWORD)

    with page.expect_popup() as opened:
        press(page, "Download my data", "link")
    expect(opened.value.get_by_role("alert")).to_contain_text("You have been signed out")
    press(page, "Close")
    expect(page.get_by_text("Sign in again, or play as a guest")).to_be_visible()
    expect(page.get_by_label("Table code")).to_have_value("smith")
    expect(page.get_by_label("Your name")).to_be_visible()


def test_forms_that_were_open_during_a_sign_in_in_another_tab_still_work(visitors, server, code):
    name, join = sign_up(server).name, visitors.new()
    join.goto(f"{server.url}/?code={code}")
    join.get_by_label("Your name").fill("Mom")
    door, other = join.context.new_page(), join.context.new_page()
    door.goto(f"{server.url}/accounts/login/")
    door.get_by_label("Player name or email").fill(name)
    door.get_by_label("Password").fill(PASSWORD)
    sign_up_in(other, server)
    other.goto(f"{server.url}/account/")
    press(other, "Sign out")
    expect(other.get_by_label("Your name")).to_be_visible()

    press(join, "Join table")
    join.wait_for_url(f"{server.url}/t/{code}/")
    press(door, "Sign in")
    expect(door.get_by_role("heading", name=f"Hello, {name}")).to_be_visible()

    visitors.expected.append("409")
    other.get_by_label("Your name").fill("Mom")
    press(other, "Join table")
    expect(other.get_by_role("heading", name="Nothing was changed")).to_be_visible()


def test_a_wrong_password_in_delete_account_leaves_you_at_the_table(visitors, server, code):
    page = visitors.new()
    sign_up_in(page, server)
    with page.expect_websocket(lambda socket: "/ws/table/" in socket.url) as opened:
        page.goto(f"{server.url}/t/{code}/")
    press(page, "Settings")
    press(page, "Account", "link")
    press(page, "Delete account", "link")
    page.get_by_label("Current password").fill("a guess")
    press(page, "Delete my account")
    expect(page.locator("#dialog")).to_contain_text("That is not your current password")
    assert not opened.value.is_closed()
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Delete my account")
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    expect(page.get_by_label("Your name")).to_be_visible()
