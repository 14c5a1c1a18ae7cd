"""Browsers that Playwright cannot drive, through Selenium."""

import os
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from .programs import ROOT, until
from .table_page import FAULTS

# Selenium, unlike Playwright, would press what is still moving or has only just appeared.
IS_STILL = """return !document.querySelector("[data-settling]") && document.getAnimations().every(
  (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity)"""
FIRST_SHOWN = """return [...document.querySelectorAll(arguments[0])].find(
  (each) => each.getClientRects().length && getComputedStyle(each).visibility === "visible")"""
# Firefox's window will not be as narrow as a phone, but the page's frame within it will.
RESIZE = """const [width, height] = arguments;
gBrowser.selectedBrowser.style.cssText =
  `min-width: ${width}px; max-width: ${width}px; min-height: ${height}px; max-height: ${height}px`;"""


@contextmanager
def firefox(program, geckodriver, preferences=(), port=0):
    options = webdriver.FirefoxOptions()
    options.preferences.update(preferences)
    options.binary_location = str(program)
    options.add_argument("-headless")
    # All but loopback goes to a proxy that never listens, so nothing can leave this machine.
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = {"type": 1, "failover_direct": False, "http": "127.0.0.1", "ssl": "127.0.0.1"}
        for name, value in (proxy | dict.fromkeys(("http_port", "ssl_port"), deaf.getsockname()[1])).items():
            options.set_preference(f"network.proxy.{name}", value)
        with webdriver.Firefox(options, webdriver.FirefoxService(str(geckodriver), port)) as driver:
            yield driver


def old_programs(version):
    """Where scripts/install-programs.sh puts an old Firefox and its driver."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "swipe" / f"firefox-{version}" / "bin"


def old_firefox(version):
    return firefox(*old_firefox_programs(version))


def old_firefox_programs(version):
    """The browser and its driver. Without them, the test is skipped."""
    programs = old_programs(version)
    if not (programs / "geckodriver").exists():
        pytest.skip(f"Firefox {version} is not installed")
    return programs / "FirefoxApp" / "firefox", programs / "geckodriver"


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        """The first match that is shown, or None."""
        return self.driver.execute_script(FIRST_SHOWN, selector)

    def shown(self, selector):
        """Waits for a match that is ready to be pressed."""
        until(lambda: self.find(selector), selector)
        until(lambda: self.driver.execute_script(IS_STILL), "the page to settle")
        return until(lambda: self.find(selector), selector)

    def note_errors(self):
        self.driver.execute_script("""window.errors = [];
          addEventListener("error", (event) => errors.push(event.message));
          addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));""")

    def errors(self):
        return self.driver.execute_script("return errors")

    def faults(self):
        faults = FAULTS.replace("e.checkVisibility()", "e.getClientRects().length")
        return self.driver.execute_script(f"return ({faults})()")

    def resize(self, width, height):
        """For the old Firefoxes, which let a test into their own window."""
        with self.driver.context(self.driver.CONTEXT_CHROME):
            self.driver.execute_script(RESIZE, width, height)
        until(lambda: self.driver.execute_script("return [innerWidth, innerHeight]") == [width, height])
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def photograph(self, name):
        (ROOT / "screenshots").mkdir(exist_ok=True)
        self.driver.save_screenshot(str(ROOT / "screenshots" / f"{name}.png"))
