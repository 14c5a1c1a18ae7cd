"""Mic, Cam, Mute, the pickers, the join screen's preview, and each piece of advice."""

from playwright.sync_api import expect

from tests.support.browser import SIZES, assert_accessible
from tests.support.calls import PLAIN_HOST

LIVE = "spy.live().map(({kind}) => kind).sort().join()"
SCROLLS = (
    "document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth"
)


def test_cam_off_mute_and_the_pickers_work_and_are_remembered(server, caller):
    ann, bob = [caller(server, name).sit() for name in ("Ann", "Bob")]
    for name in ("Mic", "Cam"):
        expect(ann.button(name)).to_have_attribute("aria-pressed", "false")
        expect(ann.button(name)).to_have_css("background-color", "rgb(196, 32, 47)")
    assert ann.ask("spy.tracks.length") == 0

    bob.share()
    ann.button("Mic").click()
    bob.hears(0)
    expect(bob.tile(0).get_by_role("img", name="Ann is speaking")).to_be_visible()
    expect(ann.tile(0).get_by_role("img", name="Ann is speaking")).to_be_visible()
    assert ann.ask("spy.tracks[0].getSettings().echoCancellation")
    bob.sees_avatar(0)
    ann.button("Cam").click()
    bob.sees(0)
    ann.button("Cam").click()
    assert ann.ask(LIVE) == "audio"
    bob.sees_avatar(0)
    ann.sees_avatar(0)

    ann.button("Mute Bob").click()
    expect(ann.tile(1, "audio")).to_have_js_property("muted", True)
    assert bob.ask(LIVE) == "audio,video"
    bob.hears(0)
    expect(ann.button("Mute Ann")).to_have_count(0)
    box = ann.button("Mute Bob").bounding_box()
    assert min(box["width"], box["height"]) >= 44
    assert_accessible(ann.page)

    bob.button("Menu").click()
    bob.button("Settings").click()
    bob.page.get_by_label("Camera", exact=True).select_option(label="fake_device_2")
    bob.page.get_by_label("Microphone", exact=True).select_option(label="Fake Audio Input 2")
    chosen = "spy.live().map(({label}) => label).sort().join() === 'Fake Audio Input 2,fake_device_2'"
    bob.wait(chosen)
    assert_accessible(bob.page)
    ann.sees(1)

    bob.sit()
    bob.wait("spy.live().length === 2")
    ann.sees(1)
    ann.sit()
    ann.sees(1)
    bob.hears(0)
    assert ann.ask(LIVE) == "audio"
    expect(ann.button("Mute Bob")).to_have_attribute("aria-pressed", "true")
    expect(ann.tile(1, "audio")).to_have_js_property("muted", True)
    ann.button("Mute Bob").click()
    ann.hears(1)
    bob.wait(chosen)

    bob.button("Mic").click()
    expect(ann.tile(1).get_by_role("img", name="Bob has the microphone off")).to_be_visible()
    assert bob.ask(LIVE) == "video"


def test_the_join_screen_previews_and_its_choices_carry_to_the_table(server, caller):
    ann = caller(server, "Ann")
    page = ann.page
    page.goto(server.url)
    # A camera that was chosen once and is no longer plugged in.
    ann.ask("localStorage.setItem('swipe.camera-id', '\"gone\"')")
    page.get_by_label("Camera on").check()
    page.get_by_label("Microphone on").check()
    ann.wait("document.querySelector('.call-preview').getVideoPlaybackQuality().totalVideoFrames > 1")
    page.wait_for_function("() => document.querySelector('meter').value > 0.2")
    assert_accessible(page)
    for width, height in SIZES.values():
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_label("Your picture")).to_be_in_viewport(ratio=1)
        expect(page.get_by_label("Microphone level")).to_be_in_viewport()
        assert not ann.ask(SCROLLS), (width, height)

    page.get_by_label("Microphone on").uncheck()
    assert ann.ask(LIVE) == "video"
    page.get_by_role("button", name="Join table").click()
    expect(ann.button("Cam")).to_have_attribute("aria-pressed", "true")
    expect(ann.button("Mic")).to_have_attribute("aria-pressed", "false")
    expect(ann.tile(0, "video")).to_have_css("opacity", "1")


def test_each_trouble_has_its_own_advice(server, caller):
    ann = caller(server, "Ann").sit()
    for fault, advice in [
        ("NotReadableError", "Your camera is busy"),
        ("NotFoundError", "No camera was found"),
    ]:
        ann.ask(f"spy.deviceFault = '{fault}'")
        ann.button("Cam").click()
        expect(ann.advice(advice)).to_be_visible()
        expect(ann.button("Cam")).to_have_attribute("aria-pressed", "false")
    ann.ask("spy.deviceFault = null")
    ann.share()
    expect(ann.advice("camera")).to_have_count(0)

    # Bob arrives by a link and touches nothing, so his browser really does refuse to play sound.
    bob = caller(server, "Bob", allowed=False)
    with bob.page.expect_console_message(
        lambda message: message.text == "play: NotAllowedError", timeout=90_000
    ):
        bob.page.goto(bob.url)
    bob.sees(0)
    expect(bob.tile(0, "audio")).to_have_js_property("paused", True)
    assert_accessible(bob.page)
    bob.button("Tap to hear").click()
    bob.hears(0)
    expect(bob.button("Tap to hear")).to_be_hidden()

    bob.button("Mic").click()
    expect(bob.advice("Your microphone is blocked. Tap the icon beside the web address")).to_be_visible()
    expect(bob.button("Mic")).to_have_attribute("aria-pressed", "false")
    bob.advice("blocked").get_by_role("button", name="Help").click()
    expect(bob.page.locator("#help-troubles h2")).to_be_in_viewport()
    bob.page.close()

    cat = caller(server, "Cat", allowed=False, url=f"http://{PLAIN_HOST}:{server.port}").sit()
    cat.button("Cam").click()
    expect(cat.advice("only at an https:// address")).to_be_visible()
    cat.gets(0)
    cat.page.close()

    dan = caller(server, "Dan")
    dan.page.add_init_script("delete window.RTCPeerConnection")
    expect(dan.sit().advice("This browser cannot show the others’ video")).to_be_visible()
