import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Visitors, launch

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    browser = launch(playwright)
    yield browser
    browser.close()


@pytest.fixture
def visitors(chromium, start_server):
    """Opens pages in separate browser contexts, and fails the test on any console error.

    It asks for `start_server` so that pages close before their server is killed, which they would report.
    """
    visitors = Visitors(chromium)
    yield visitors
    visitors.close()
    assert visitors.errors == []
