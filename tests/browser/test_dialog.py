import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_help_opens_over_the_page_and_its_links_stay_inside(visitors, server):
    page = visitors.new("phone")
    page.goto(server.url)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("link", name="Help").click()
    dialog = page.get_by_role("dialog", name="Help")
    dialog.get_by_role("link", name="Troubleshooting").first.click()
    expect(dialog.get_by_role("heading", name="Troubleshooting")).to_be_in_viewport()

    dialog.get_by_role("link", name="Swoop", exact=True).click()
    expect(page.get_by_role("dialog", name="Rules of Swoop").get_by_text("4 players")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("button", name="Back").click()
    expect(dialog.get_by_role("img", name="Queen of spades").first).to_be_visible()
    assert_accessible(page)

    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(page.get_by_role("link", name="Help")).to_be_focused()
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    assert page.url == f"{server.url}/"


def test_a_failed_send_keeps_what_was_typed_and_says_so(visitors, server):
    visitors.expected += ["Failed to load resource", "htmx:"]
    page = visitors.new()
    page.goto(server.url)
    page.get_by_role("link", name="Feedback").click()
    dialog = page.get_by_role("dialog")
    text, send = dialog.locator("textarea"), dialog.get_by_role("button", name="Send")
    text.fill("More robots, please")

    expect(page.locator("[data-settling]")).to_have_count(0)
    page.mouse.click(5, 5)
    expect(dialog).to_be_hidden()
    page.get_by_role("link", name="Feedback").click()
    expect(text).to_have_value("More robots, please")
    page.context.set_offline(True)
    send.click()
    expect(dialog.get_by_role("alert")).to_contain_text("could not be reached")
    page.context.set_offline(False)

    cookies = page.context.cookies()
    page.context.clear_cookies()
    send.click()
    expect(dialog.get_by_role("alert")).to_contain_text("needs cookies")
    expect(text).to_have_value("More robots, please")

    page.context.add_cookies(cookies)
    send.click()
    expect(dialog).to_contain_text("Thank")


def test_a_toast_can_be_pressed_over_an_open_dialog(visitors, server):
    page = visitors.new()
    page.goto(server.url)
    page.get_by_role("link", name="Help").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate(
        """async () => {
            const site = document.querySelector('script[src$="site.js"]').src;
            const { toast } = await import(new URL('toast.js', site));
            toast('<b>Bo</b> invites you', { action: { label: 'Join', href: '/score/' } });
        }"""
    )
    expect(page.locator(".toast")).to_contain_text("<b>Bo</b> invites you")
    page.locator(".toast").get_by_role("link", name="Join").click()
    page.wait_for_url("**/score/")


def test_a_refusal_is_shown_and_a_saved_avatar_reaches_the_page_beneath(visitors, server):
    visitors.expected += ["status of 400"]
    page = visitors.new()
    page.goto(server.url)
    link = page.get_by_role("link", name="Help")
    link.evaluate("link => link.href = '/rules/?players=9'")
    link.click()
    expect(page.get_by_role("dialog")).to_contain_text("2 to 8 players")
    page.get_by_role("button", name="Close").click()

    page.get_by_role("link", name="My avatar").click()
    expect(page.locator("avatar-designer:defined")).to_be_visible()
    page.get_by_role("button", name="Surprise me").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#my-avatar img")).to_have_attribute("src", re.compile("design="))
