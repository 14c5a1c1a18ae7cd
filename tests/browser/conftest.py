from contextlib import closing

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
    with closing(launch(playwright, has_pixels=False)) as browser:
        yield browser


@pytest.fixture(scope="session")
def chromium_with_pixels(playwright):
    with closing(launch(playwright)) as browser:
        yield browser


@pytest.fixture
def visitors(request, start_server):
    """Opens pages in separate browser contexts, and fails the test on any console error.

    It asks for `start_server` so that pages close before their server is killed, which they would report.
    """
    has_pixels = request.node.get_closest_marker("pixels")
    visitors = Visitors(request.getfixturevalue("chromium_with_pixels" if has_pixels else "chromium"))
    yield visitors
    visitors.close()
    assert visitors.errors == []
