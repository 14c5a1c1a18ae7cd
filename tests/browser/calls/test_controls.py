"""Mic, Cam, Mute, the pickers, the join screen's preview, and each piece of advice."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SIZES, assert_accessible
from tests.support.calls import PLAIN_HOST

LIVE = "spy.live().map(({kind}) => kind).sort().join()"
SCROLLS = (
    "document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth"
)


@pytest.mark.whole_browser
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

    ann.button("Enlarge Bob").click()
    ann.page.get_by_label("Volume for Bob").fill("0.4")
    ann.page.keyboard.press("Escape")
    ann.button("Mute Bob").click()
    expect(ann.tile(1, "audio")).to_have_js_property("muted", True)
    assert bob.ask(LIVE) == "audio,video"
    bob.hears(0)
    expect(ann.button("Mute Ann")).to_have_count(0)
    box = ann.button("Mute Bob").bounding_box()
    assert min(box["width"], box["height"]) >= 44
    assert_accessible(ann.page)

    bob.settings()
    bob.page.get_by_role("link", name="Check my sound").click()
    bob.page.get_by_label("Camera", exact=True).select_option(label="fake_device_2")
    bob.page.get_by_label("Microphone", exact=True).select_option(label="Fake Audio Input 2")
    chosen = "spy.live().map(({label}) => label).sort().join() === 'Fake Audio Input 2,fake_device_2'"
    bob.wait(chosen)
    assert_accessible(bob.page)
    bob.page.keyboard.press("Escape")
    ann.sees(1)

    bob.ask("spy.plug('Fake Audio Input 2', false)")
    bob.wait("spy.live().some(({label}) => label === 'Fake Default Audio Input')")
    bob.ask("spy.plug('Fake Audio Input 2', true)")
    bob.wait(chosen)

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
    expect(ann.tile(1, "audio")).to_have_js_property("volume", 0.4)
    bob.wait(chosen)

    bob.button("Mic").click()
    expect(ann.tile(1).get_by_role("img", name="Bob has the microphone off")).to_be_visible()
    assert bob.ask(LIVE) == "video"


@pytest.mark.whole_browser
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
    ann.sees_self(0)


@pytest.mark.whole_browser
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


def test_someone_who_cannot_be_heard_is_shown_one_button_and_can_check_their_sound(server, caller):
    ann, gran = [caller(server, name).sit() for name in ("Ann", "Gran")]
    ann.button("Mic").click()
    ann.button("Enlarge Gran").click()
    ann.button("We can’t hear you").click()
    expect(gran.advice("Ann can’t hear you")).to_be_visible()
    assert gran.ask("spy.tracks.length") == 0
    assert_accessible(gran.page)
    gran.button("Turn my microphone on").click()
    ann.hears(1)
    expect(gran.advice("Ann can’t hear you")).to_have_count(0)

    # With her microphone on, it must be the wrong one. Trying the camera there shows it to nobody.
    ann.button("We can’t hear you").click()
    gran.button("Check my sound").click()
    gran.wait("document.querySelector('sound-check video')?.getVideoPlaybackQuality().totalVideoFrames > 1")
    gran.page.wait_for_function("() => document.querySelector('sound-check meter').value > 0.2")
    assert not gran.ask("spy.sent.some(({data}) => data?.side.cam)")
    gran.page.get_by_label("Speaker").select_option(label="Fake Audio Output 2")
    speaker = gran.page.get_by_label("Speaker").input_value()
    expect(gran.tile(0, "audio")).to_have_js_property("sinkId", speaker)
    gran.button("Play a test sound").click()
    gran.wait(f"spy.played.at(-1).sinkId === '{speaker}' && spy.played.at(-1).currentTime > 0")
    gran.page.keyboard.press("Escape")
    gran.wait(f"{LIVE} === 'audio'")
    expect(gran.button("Cam")).to_have_attribute("aria-pressed", "false")

    # Her only microphone is unplugged for a while.
    gran.ask("(spy.deviceFault = 'NotFoundError') && spy.plug(spy.live()[0].label, false)")
    expect(gran.advice("No microphone was found")).to_be_visible()
    gran.ask("(spy.deviceFault = null) ?? spy.plug(spy.unplugged[0], true)")
    gran.wait(f"{LIVE} === 'audio'")
    ann.hears(1)
    expect(gran.advice("No microphone")).to_have_count(0)


def test_alone_with_robots_nothing_of_the_call_shows(server, caller, player):
    ann = caller(server, "Ann").sit().share()
    ann.sees_self(0)
    ann.send("start")
    expect(ann.button("Cam")).to_be_hidden()
    expect(ann.page.locator("video")).not_to_be_visible()
    assert ann.ask(LIVE) == ""
    player(server, "Bob").join()
    expect(ann.advice("back on")).to_be_visible()
    ann.sees_self(0)
