"""A call between the oldest Firefox that Swipe supports and Chromium."""

import pytest

from tests.support.programs import free_port, until
from tests.support.webdriver import Tab, firefox, old_firefox_programs

FAKE_DEVICES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "media.navigator.video.default_fps": 5,
}
# This Firefox counts no frames of a call's video, so the picture itself is compared.
PICTURE = """const video = document.querySelector(`[data-seat="${arguments[0]}"] video.showing`);
const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 24 });
if (video) canvas.getContext("2d").drawImage(video, 0, 0, 32, 24);
return video && canvas.toDataURL()"""
IS_HEARD = """const tile = document.querySelector(`[data-seat="${arguments[0]}"] .call-tile`);
const audio = tile.querySelector("audio");
return tile.dataset.mark === "speaking" && !audio.paused && !audio.muted"""


@pytest.fixture
def fox(namespace, tmp_path):
    program, geckodriver = old_firefox_programs(102)
    namespace.let_out(port := free_port())
    with firefox(program, namespace.enclosed(geckodriver, tmp_path), FAKE_DEVICES, port) as driver:
        assert driver.capabilities["browserVersion"].startswith("102.")
        yield Tab(driver)


def gets(fox, seat):
    def picture():
        return fox.driver.execute_script(PICTURE, seat)

    first = until(picture, f"a picture from seat {seat}")
    until(lambda: picture() not in (first, None), "the picture to move")
    until(lambda: fox.driver.execute_script(IS_HEARD, seat), f"a voice from seat {seat}")


@pytest.mark.whole_browser
def test_firefox_102_and_chromium_see_and_hear_each_other_whichever_calls(server, code, player, caller, fox):
    # The lower peer makes the offer, so Firefox, in the middle, answers one call and makes the other.
    players = [player(server, name).join() for name in ("Ann", "Bob", "Cat")]
    lower, middle, higher = sorted(players, key=lambda each: each.state["peer"])
    seat = middle.state["you"]
    chromiums = {
        each.state["you"]: caller(server, each.name).take_over(each).sit().share() for each in (lower, higher)
    }
    fox.driver.get(f"{server.url}/help/")
    for name, value in (middle.cookies | {"swipe_name": middle.name}).items():
        fox.driver.add_cookie({"name": name, "value": value})
    fox.driver.get(f"{server.url}/t/{code}/")
    fox.note_errors()
    for device in ("microphone", "camera"):
        until(lambda: fox.find(".call-tile"), "the call")
        fox.shown(f".call-toggle[data-device={device}]").click()

    for their_seat, chromium in chromiums.items():
        chromium.gets(seat)
        gets(fox, their_seat)
        # Its camera gives 640 by 480, so it has scaled the picture to a phone's tile.
        until(lambda page=chromium: page.sees(seat)["frameWidth"] <= 160, "a picture of the tile's size")
    assert fox.errors() == []
