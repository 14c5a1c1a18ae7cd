"""`make other-browsers`: a turn in Firefox and in WebKit. Its name keeps it out of `make test`."""

import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.player import Player
from tests.support.programs import ROOT, need, until
from tests.support.rigging import holding, position, rig
from tests.support.table_page import FAULTS

IS_STILL = """return document.getAnimations().every(
  (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity)"""


@pytest.fixture
def firefox(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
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

    def shown(selector):
        def found():
            return [each for each in driver.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]

        # Selenium, unlike Playwright, would click on cards that are still sliding past each other.
        until(lambda: driver.execute_script(IS_STILL), "the cards to settle")
        return until(found, selector)[0]

    driver.set_window_size(1440, 900)
    driver.get(f"{server.url}/t/{code}/")
    shown("[name=name]").send_keys("Ann", Keys.ENTER)
    start = shown("#start")
    driver.execute_script("window.errors = []; addEventListener('error', (e) => errors.push(e.message))")
    bob = Player(server, code, "Bob").join()
    start.click()
    bob.sees(lambda state: state["phase"] == "playing")
    own = holding("3H 3S 7C 9D TH QS KD", up="7S 5D - -", down="2C 4D 6H -")
    rig(server, code, position(own, pile="KS JH 7D 7H"))
    until(lambda: shown("#pile-top").text == "Two Sevens on top", "the planted pile")

    shown("#hand [data-rank='7']").click()
    shown("#pick-all").click()
    assert shown("#action").text == "Play two Sevens (Swipe!)"
    assert driver.execute_script(f"return ({FAULTS})()") == []
    (ROOT / "screenshots").mkdir(exist_ok=True)
    driver.save_screenshot(str(ROOT / "screenshots" / f"{name}.png"))
    shown("#action").click()
    until(lambda: shown("#cleared b").text == "6", "the swipe")
    shown("#hand [data-rank='K']").click()
    shown("#action").click()
    assert bob.sees(lambda state: state["turn"] == 1)["pile"] == ["KD"]
    assert driver.execute_script("return errors") == []
    bob.close()
