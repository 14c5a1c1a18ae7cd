"""Choosing one of six faces in the lobby."""

from playwright.sync_api import expect

from accounts.avatars import avatar_url
from accounts.avatars.design import quick_designs
from tests.support.browser import assert_accessible
from tests.support.table_page import open_table


def test_a_guest_chooses_a_face_and_the_table_sees_it(visitors, server, code, player):
    bob = player(server, "Bob").join()
    gran = open_table(visitors, server, code, "phone", has_touch=True).join("Gran")
    offer = gran.page.get_by_role("link", name="Choose a face")
    offer.tap()
    expect(gran.page.locator(".quick-faces button")).to_have_count(6)
    assert_accessible(gran.page)
    gran.button("Older woman").tap()
    chosen = avatar_url("", quick_designs("Gran")["Older woman"])
    bob.sees(lambda state: state["seats"][1]["avatar"] == chosen)

    offer.tap()
    expect(gran.button("Older woman")).to_have_attribute("aria-current", "true")
    gran.page.locator("#dialog").get_by_role("link", name="Make my avatar").tap()
    expect(gran.page.get_by_role("radio", name="Bun")).to_be_checked()
    expect(gran.join().page.locator("#chat-button")).to_be_enabled()
    expect(offer).to_be_hidden()
