"""Spanish and French on the screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SIZES
from tests.support.player import Player
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, open_table
from wording import Words

CUT_OFF = """() => Array
  .from(document.querySelectorAll(".actions .button, .next .button, .tools > .tool, .call-toggle"))
  .filter((each) => each.checkVisibility())
  .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent)"""


@pytest.mark.parametrize("language", ["es", "fr"])
def test_the_longer_words_fit_every_screen_at_eight_seats(visitors, server, code, language):
    ann = open_table(visitors, server, code, locale=language).join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.choose("boxed", players=8, robot_pace="slow")

    def assert_fits():
        for name, size in SIZES.items():
            ann.resize(size)
            assert ann.faults() + ann.page.evaluate(CUT_OFF) == [], name

    assert_fits()
    ann.page.click("#start")
    ann.sees(lambda state: state["phase"] == "playing")
    ann.plant(holding(f"{FORTY_CARDS} JD"), pile="2C 3C " * 6)
    # With +1 and All beside it, and then at its longest.
    ann.held("J").first.click()
    assert_fits()
    ann.held("J").first.click(modifiers=["Shift"])
    expect(ann.action).to_contain_text("Swipe")
    assert_fits()
    ann.plant(holding("5D"))
    ann.take_turn()
    assert_fits()
    bob.close()


def test_the_globe_changes_the_language_and_keeps_what_was_typed(visitors, server):
    visitors.expected += ["ERR_INTERNET_DISCONNECTED"]
    page = visitors.new("phone", locale="fr-CA")
    asked = []
    page.on("request", lambda request: "/words/" in request.url and asked.append(request.url.split("/")[-2]))
    page.goto(server.url, wait_until="networkidle")
    page.fill("#name", "Zoé")
    page.context.set_offline(True)
    page.select_option("[data-language]", "es")
    expect(page.locator(".toast")).to_be_visible()
    expect(page.locator("[data-language]")).to_have_value("fr")
    page.context.set_offline(False)
    page.select_option("[data-language]", "es")
    expect(page.locator(".home-actions .primary")).to_have_text(Words("es").gettext("Join table"))
    expect(page.locator("#name")).to_have_value("Zoé")
    assert asked == ["fr", "es"]
