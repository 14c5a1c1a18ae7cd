import re

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, email_of, sign_up_in
from tests.support.browser import assert_accessible
from tests.support.mailbox import Mailbox
from tests.support.pages import press, sit_down
from tests.support.programs import until


@pytest.fixture
def mailbox():
    with Mailbox() as mailbox:
        yield mailbox


def choose(page, part, choice):
    page.get_by_role("group", name=part, exact=True).get_by_label(choice, exact=True).click()


def is_chosen(page, part, choice):
    return page.get_by_role("group", name=part, exact=True).get_by_label(choice, exact=True).is_checked()


def preview(page):
    return page.locator("[data-preview]").get_attribute("src")


def wait_for_designer(page):
    """Waits for its script, which draws the pictures."""
    expect(page.locator(".designer-picture img").first).to_be_visible()


def shows(page, avatar):
    picture = page.locator(f'img[src="{avatar}"]:visible').first
    expect(picture).to_be_visible()
    until(lambda: picture.evaluate("image => image.naturalWidth"), "the picture")


def test_from_signing_up_to_a_reset_that_signs_the_other_browser_out(visitors, start_server, mailbox, code):
    server = start_server(EMAIL_URL=mailbox.url)
    ann, bob, phone = visitors.new(), visitors.new(), visitors.new("phone")
    sign_up_in(ann, server, "Annie")

    press(ann, "My avatar", "link")
    wait_for_designer(ann)
    press(ann, "Female")
    choose(ann, "Hair colour", "White")
    choose(ann, "Glasses", "Round")
    avatar = preview(ann)
    press(ann, "Save")
    shows(ann, avatar)
    expect(ann.locator("#dialog")).to_be_hidden()

    with ann.expect_websocket(lambda socket: "/ws/table/" in socket.url) as opened:
        ann.goto(f"{server.url}/t/{code}/")
    sit_down(bob, server, code, "Bob")
    shows(bob, avatar)
    assert not opened.value.is_closed()

    phone.goto(server.url)
    press(phone, "Sign in", "link")
    press(phone, "Forgot your password?", "link")
    assert_accessible(phone)
    phone.get_by_label("Player name or email").fill(" annie ")
    press(phone, "Send me a link")
    expect(phone.get_by_role("heading")).to_have_text("Check your mail")
    assert_accessible(phone)
    link = mailbox.link_for(email_of("Annie"))
    for _opening in range(2):
        phone.goto(link)
    assert_accessible(phone)
    phone.get_by_label("New password").fill("a new one")
    press(phone, "Save password")
    expect(phone.get_by_role("link", name="Account", exact=True)).to_be_visible()

    expect(ann.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    assert opened.value.is_closed()
    phone.goto(link)
    expect(phone.get_by_role("heading")).to_have_text("This link no longer works")
    assert_accessible(phone)


def test_a_guest_designs_an_avatar_at_a_table_and_keeps_it_and_the_seat_on_signing_up(
    visitors, server, player, code
):
    bob = player(server, "Bob").join()
    mom = visitors.new("phone")
    sit_down(mom, server, code, "Mom")
    bob.sees(lambda state: state["seats"][1]["name"] == "Mom")
    bob.do("start")
    press(mom, "Menu")
    press(mom, "Settings")
    press(mom, "Make my avatar", "link")
    wait_for_designer(mom)
    assert_accessible(mom)

    before = preview(mom)
    press(mom, "Surprise me")
    assert preview(mom) != before
    choose(mom, "Hairstyle", "Bun")
    choose(mom, "Hats", "Bobble hat")
    choose(mom, "Hat colour", "Red")
    choose(mom, "Hairstyle", "Bun")
    assert is_chosen(mom, "Hats", "None")
    press(mom, "Male")
    choose(mom, "Hairstyle", "Waves")
    mom.keyboard.press("ArrowRight")
    assert is_chosen(mom, "Hairstyle", "Big waves")
    choose(mom, "Background", "Night")
    expect(mom.locator("[data-preview]")).to_be_in_viewport(ratio=1)
    avatar = preview(mom)
    press(mom, "Save")
    bob.sees(lambda state: state["seats"][1]["avatar"] == avatar)

    name = sign_up_in(mom, server)
    mom.goto(f"{server.url}/t/{code}/")
    assert bob.sees(lambda state: state["seats"][1]["name"] == name)["seats"][1]["avatar"] == avatar


def test_account_works_on_a_phone_and_every_page_is_accessible(visitors, server):
    page = visitors.new("phone")

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(f"{server.url}/accounts/signup/")
    page.get_by_label("Player name").fill("Ann Lee")
    page.get_by_label("Email").fill("ann@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Show")
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    press(page, "Create account")
    expect(page.get_by_label("Player name")).to_have_accessible_description(re.compile("no spaces"))
    expect(page.get_by_label("Player name")).to_be_focused()
    check()
    for path in ("login", "inactive"):
        page.goto(f"{server.url}/accounts/{path}/")
        check()

    name = sign_up_in(page, server)
    for path in (
        "avatar",
        "accounts/logout",
        "accounts/reauthenticate",
        "accounts/password/change",
        "account",
    ):
        page.goto(f"{server.url}/{path}/")
        check()
    page.goto(server.url)
    press(page, "Account", "link")
    press(page, "Change email", "link")
    expect(page.get_by_label("New email")).to_be_visible()
    check()
    page.get_by_label("New email").fill(f"{name}@example.net")
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Save email")
    expect(page.locator("#dialog-body").get_by_role("status")).to_contain_text("example.net")
    with page.expect_download() as download:
        press(page, "Download my data", "link")
    assert name in download.value.path().read_text()
    press(page, "Delete account", "link")
    expect(page.get_by_label("Current password")).to_be_visible()
    check()
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Delete my account")
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
