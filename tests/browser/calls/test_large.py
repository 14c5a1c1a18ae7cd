"""The call in Large and clear."""

from playwright.sync_api import expect

from tests.support.browser import IPAD, SIZES
from tests.support.legibility import LargeAndClear, large_and_clear
from tests.support.rigging import holding, position, rig
from tests.support.tour import DROP_NEWS


def test_a_watcher_who_speaks_is_shown_and_can_be_muted(server, code, caller, player):
    ann = caller(server, "Ann")
    ann.page.context.add_cookies(large_and_clear(server)["storage_state"]["cookies"])
    ann.sit()
    page, meter = ann.page, LargeAndClear()
    player(server, "Bob").join()
    ann.send("configure", options={"players": 2})
    ann.button("Start game").click()
    expect(page.locator(".held").first).to_be_visible()
    # Red has the least contrast to spare under a face's shadow.
    reds = holding("2H 9D KH", up="6D 8H QD 3H", down="2C 9C 4C 5C")
    ann.wait(f"spy.state().version >= {rig(server, code, position(reds, reds, pile='7D'))}")
    caller(server, "Cat").sit().share()
    ann.hears("Cat")
    for width, height in IPAD, SIZES["phone"]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(DROP_NEWS)
        expect(spotlight := page.locator(".spotlight", has_text="Cat")).to_be_visible()
        ann.wait("document.querySelector('.spotlight video.showing')?.videoWidth")
        assert meter.faults(page) == []
        assert spotlight.bounding_box()["y"] >= page.locator(".felt").bounding_box()["y"]
        spotlight.click()
        expect(ann.button("Mute Cat")).to_be_in_viewport(ratio=1)
        assert meter.faults(page) == []
        ann.button("Mute Cat").click(trial=True)
        page.locator(".watcher .enlarge").click()
