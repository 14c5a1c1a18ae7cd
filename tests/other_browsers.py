"""`make other-browsers`: a turn in Firefox, and a round in WebKit. Its name keeps it out of `make test`."""

from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.player import Player
from tests.support.programs import need, until
from tests.support.rigging import holding, position, rig
from tests.support.screen import virtual_screen
from tests.support.webdriver import Tab, old_programs
from tests.support.webdriver import firefox as start_firefox


@pytest.fixture
def firefox():
    geckodriver = need("geckodriver", old_programs(102) / "geckodriver")
    with start_firefox(need("firefox-esr", "firefox"), geckodriver) as driver:
        yield driver


@pytest.fixture
def webkit(monkeypatch):
    program = need("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    for flag in "--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true":
        options.add_argument(flag)
    with virtual_screen() as display:
        monkeypatch.setenv("DISPLAY", display)
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program)) as driver:
            yield driver


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_turn_is_played(request, name, server, code):
    driver = request.getfixturevalue(name)

    tab = Tab(driver)
    shown = tab.shown

    def text(selector):
        """WebKit's driver reports no text for some parts of the table that are in plain view."""
        return shown(selector).get_property("innerText")

    driver.set_window_size(1440, 900)
    driver.get(f"{server.url}/t/{code}/")
    shown("[name=name]").send_keys("Ann", Keys.ENTER)
    shown("#start")
    tab.note_errors()
    bob = Player(server, code, "Bob").join()
    until(lambda: "Bob" in text(".felt"), "Bob's seat")
    shown("#start").click()
    bob.sees(lambda state: state["phase"] == "playing")
    own = holding("3H 3S 7C 9D TH QS KD", up="7S 5D - -", down="2C 4D 6H -")
    rig(server, code, position(own, pile="KS JH 7D 7H"))
    until(lambda: text(".pile-top") == "Two Sevens on top", "the planted pile")

    shown("#hand [data-rank='7']").click()
    shown("#pick-all").click()
    tab.photograph(name)
    assert text("#action") == "Play two Sevens (Swipe!)"
    assert tab.faults() == []
    shown("#action").click()
    until(lambda: text("#cleared b") == "6", "the swipe")
    shown("#hand [data-rank='K']").click()
    shown("#action").click()
    assert bob.sees(lambda state: state["turn"] == 1)["pile"] == ["KD"]
    assert tab.errors() == []
    bob.close()


def take_turn(tab):
    """Plays the highest rank that takes no pile, or else whatever can be played."""
    cards = ":is(.held, #own-slots button):not([data-rank=''])"
    if tab.find("#action[aria-disabled=true]"):
        choices = [f"{cards}:not(.costly, .refused)", "#own-slots .can-turn", cards]
        found = (tab.driver.find_elements(By.CSS_SELECTOR, choice) for choice in choices)
        next(filter(None, found))[-1].click()
        if every := tab.find("#pick-all[aria-disabled=false]"):
            every.click()
    tab.shown("#action[aria-disabled=false]").click()


@pytest.mark.parametrize("look", ["usual", "large"])
def test_a_whole_round_is_played_in_webkit_with_the_calls_controls(webkit, server, code, player, look):
    """Debian builds WebKit with mock devices but no RTCPeerConnection, so nothing is sent or received."""
    tab = Tab(webkit)
    webkit.set_window_size(1024, 810)
    webkit.get(f"{server.url}/t/{code}/")
    tab.shown("[name=name]").send_keys("Ann", Keys.ENTER)
    tab.shown("#start")
    tab.note_errors()
    bob = player(server, "Bob").join()

    tab.shown("#menu-button").click()
    tab.shown(".tool[data-open=settings]").click()
    if look == "large":
        tab.shown("[name=large]").click()
        tab.shown("#large")
    tab.shown("#settings .sound-check-link").click()
    until(lambda: tab.shown("sound-check video").get_property("videoWidth"), "the picture")
    until(lambda: tab.shown("sound-check meter").get_property("value"), "the level")
    tab.shown("sound-check .primary").click()
    tab.photograph(f"webkit-{look}-sound-check")
    tab.shown("#dialog [data-close]").click()

    for device in "microphone", "camera":
        tab.shown(f".call-toggle[data-device={device}]").click()
        tab.shown(f"[data-device={device}][aria-pressed=true]:not(.starting)")
    until(lambda: tab.shown(".own .call-video.showing").get_property("videoWidth"), "Ann's own picture")
    assert "cannot show the others’ video" in tab.shown(".toast").get_property("innerText")
    while dismiss := tab.find(".toast .quiet"):
        dismiss.click()

    tab.shown("#start").click()
    bob.sees(lambda state: state["phase"] == "playing")
    tab.shown("#hand button")
    assert tab.faults() == []
    tab.photograph(f"webkit-{look}-play")
    turns = 0
    while (state := bob.sees(lambda now: now["turn"] in (0, 1, None)))["phase"] == "playing":
        if state["legal"]:
            bob.act()
            continue
        tab.shown(f"#table-page[data-version='{state['version']}']")
        take_turn(tab)
        bob.sees(lambda now, state=state: now["move"] > state["move"])
        turns += 1
    assert turns > 3

    assert "went out" in tab.shown(".results-heading").get_property("innerText")
    tab.shown(".standings li")
    tab.photograph(f"webkit-{look}-results")
    assert tab.faults() == []
    for device in "microphone", "camera":
        tab.shown(f".call-toggle[data-device={device}]").click()
        tab.shown(f"[data-device={device}][aria-pressed=false]")
    until(lambda: not tab.find(".own .call-video.showing"), "the picture to go")
    assert tab.errors() == []
