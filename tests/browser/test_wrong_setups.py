"""What a visitor reads behind a real Caddy that is set up wrongly."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.deployment import Caddy


@pytest.fixture
def behind_caddy(tmp_path, start_server, visitors):
    """Gives the site's first page, and its server."""
    started = []

    def start(proxy_option="", *, is_told=True):
        caddy = Caddy(
            tmp_path, f"{{$DOMAIN}} {{\n\treverse_proxy {{$APPS}} {{\n\t\t{proxy_option}\n\t}}\n}}\n"
        )
        started.append(caddy)
        server = start_server(**{"SWIPE_URL": caddy.url, "SWIPE_PROXY_COUNT": "1"} if is_told else {})
        page = visitors.new("phone", ignore_https_errors=True)
        page.goto(caddy.start([server]).url)
        return page, server

    yield start
    for caddy in started:
        caddy.stop()


def join(page):
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Join table").click()


def test_a_tunnel_that_swipe_was_not_told_of(behind_caddy, visitors):
    visitors.expected.append("status of 403")
    page, server = behind_caddy(is_told=False)
    address = page.url.rstrip("/")
    join(page)
    expect(page.locator("[data-problem]")).to_contain_text(f"SWIPE_URL={address}")
    assert f"SWIPE_URL={address}" in server.log
    assert_accessible(page)


def test_a_proxy_that_drops_sockets(behind_caddy, visitors):
    visitors.expected.append("WebSocket connection")
    page, server = behind_caddy("header_up -Upgrade")
    join(page)
    expect(page.get_by_role("heading", name="The table cannot be reached")).to_be_visible()
    expect(page.locator("#outside")).to_contain_text("WebSockets")
    expect(page.locator("#lost")).to_be_hidden()
    assert "let WebSockets through its proxy" in server.log


def test_a_proxy_that_hides_https_gets_a_page_and_no_endless_redirect(behind_caddy, visitors):
    visitors.expected += ["status of 400"]
    page, _ = behind_caddy("header_up X-Forwarded-Proto http")
    expect(page.locator("[data-problem]")).to_contain_text("X-Forwarded-Proto")
