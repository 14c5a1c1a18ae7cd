"""`make other-browsers`: a turn in Firefox and in WebKit. Its name keeps it out of `make test`."""

import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from tests.support.player import Player
from tests.support.programs import need, until
from tests.support.rigging import holding, position, rig
from tests.support.webdriver import Tab
from tests.support.webdriver import firefox as start_firefox


@pytest.fixture
def firefox():
    with start_firefox(need("firefox-esr", "firefox"), need("geckodriver")) as driver:
        yield driver


@pytest.fixture
def webkit(monkeypatch):
    program = need("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program)) as driver:
                yield driver
        finally:
            screen.terminate()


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
