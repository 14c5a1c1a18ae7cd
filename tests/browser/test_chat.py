import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table_page import TablePage

MARKUP = "<img src=x onerror=alert(1)> <b>&amp;</b> مرحبا"


def test_chat_arrives_as_text_with_a_dot_and_survives_a_reload(server, code, visitors, player):
    page = TablePage(visitors.new("phone"), server, code).join("Ann").page
    bob = player(server, "Bob").join()
    button, dot, lines = (page.locator(part) for part in ("#chat-button", ".chat-dot", ".chat-lines p"))
    box = page.get_by_role("textbox", name="Message")
    expect(dot).to_be_hidden()

    bob.do("chat", text=MARKUP)
    expect(dot).to_be_visible()
    expect(button).to_have_accessible_name("Chat, 1 unread")
    expect(page.locator("#chat-spoken")).to_have_text(f"Bob says: {MARKUP}")
    page.reload()
    expect(dot).to_be_visible()
    expect(page.locator("#chat-spoken")).to_be_empty()

    button.click()
    expect(lines).to_have_text([MARKUP])
    expect(dot).to_be_hidden()
    box.fill("Two")
    box.press("Shift+Enter")
    box.press_sequentially("lines")
    box.press("Enter")
    assert bob.next("chat")["text"] == "Two\nlines"
    expect(box).to_have_value("")
    assert_accessible(page)

    # A keyboard leaves about this much of the screen.
    page.set_viewport_size({"width": 360, "height": 300})
    for part in (box, page.get_by_role("button", name="Send"), lines.last):
        expect(part).to_be_in_viewport(ratio=1)
    box.fill("Half a thought")
    box.press("Escape")
    expect(button).to_be_focused()

    bob.do("chat", text="Unread")
    page.reload()
    expect(button).to_have_accessible_name("Chat, 1 unread")
    button.click()
    expect(lines).to_have_text([MARKUP, "Two lines", "Unread"])
    expect(box).to_have_value("Half a thought")


class Wire:
    """Stands between a page and its table, and can lose what goes either way."""

    def __init__(self, page):
        self.loses = set()
        self.up = True
        self.lost = []
        page.route_web_socket("**/ws/table/**", self._connect)

    def _connect(self, browser):
        if not self.up:
            browser.close()
            return
        self.browser, server = browser, browser.connect_to_server()
        browser.on_message(lambda text: self._pass(text, "to server", server))
        server.on_message(lambda text: self._pass(text, "to browser", browser))

    def _pass(self, text, way, end):
        if way in self.loses and json.loads(text)["type"] == "chat":
            self.lost.append(text)
        else:
            end.send(text)

    def cut(self, page):
        while self.loses and not self.lost:
            page.wait_for_timeout(20)
        self.loses, self.lost = set(), []
        self.browser.close()


def test_a_line_that_is_refused_or_lost_keeps_its_text_and_none_is_doubled(server, code, visitors):
    page = visitors.new("laptop")
    wire = Wire(page)
    TablePage(page, server, code).join("Ann").button("Chat").click()
    box, problem, lines = (
        page.locator(part) for part in ("#chat textarea", "#chat-problem", ".chat-lines p")
    )

    def say(text):
        box.fill(text)
        box.press("Enter")

    say("🃏" * 501)
    expect(problem).to_have_text("Too long: a message can have 500 characters.")
    expect(page.locator("#chat-count")).to_have_text("501/500")
    expect(box).to_have_value("🃏" * 501)
    say("🃏" * 500)
    expect(lines).to_have_count(1)

    # Only the server knows that this shows as nothing.
    say("\u200b")
    expect(problem).to_have_text("Type something to send.")
    expect(box).to_have_value("\u200b")

    say("Again")
    expect(lines).to_have_count(2)
    wire.loses, wire.up = {"to server"}, False
    say("Again")
    wire.cut(page)
    expect(problem).to_contain_text("Not sent")
    box.press("Enter")
    wire.up = True
    expect(page.locator("#lost")).to_be_hidden()
    expect(box).to_have_value("Again")
    box.press("Enter")
    expect(lines).to_have_count(3)

    wire.loses = {"to browser"}
    say("It did arrive")
    wire.cut(page)
    expect(lines).to_have_text(["🃏" * 500, "Again", "Again", "It did arrive"])
    expect(box).to_have_value("")
    expect(problem).to_be_empty()
