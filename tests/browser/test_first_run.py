"""From the last link that `--share` prints to a first game, by the main button of each page."""

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import Visitors, assert_accessible, launch
from tests.support.deployment import Caddy
from tests.support.programs import free_port
from tests.support.sharing import FAR_END, Shared


def test_a_new_host_gets_a_relative_to_a_table(playwright, new_data_dir, tmp_path, request):
    caddy = Caddy(tmp_path, FAR_END)
    site = Shared(
        new_data_dir(), ["cloudflared"], caddy.port, SWIPE_STUN_URLS=f"stun:127.0.0.1:{free_port()}"
    )
    browser = launch(
        playwright, "--host-resolver-rules=MAP *.trycloudflare.com 127.0.0.1", "--no-proxy-server"
    )
    for end in (caddy.stop, site.kill, browser.close):
        request.addfinalizer(end)
    caddy.start([site.share()], "*.trycloudflare.com")
    site.link()
    visitors = Visitors(browser)
    ann, gran = (visitors.new(size, ignore_https_errors=True) for size in ("laptop", "phone"))

    ann.goto(site.log.split()[-1])
    for name, value in {"username": "Ann", "email": "ann@example.org", "password1": PASSWORD}.items():
        ann.fill(f"[name={name}]", value)
    ann.click("form .primary")
    expect(ann.get_by_role("link", name="Play Swipe")).to_be_in_viewport()
    assert_accessible(ann)
    ann.get_by_role("link", name="Play Swipe").click()
    ann.get_by_role("button", name="Join table").click()
    expect(ann.get_by_role("button", name="Start")).to_be_visible()

    gran.goto(ann.url)
    gran.fill("[name=name]", "Gran")
    gran.get_by_role("button", name="Join table").click()
    expect(ann.get_by_text("Gran").first).to_be_visible()
    ann.get_by_role("button", name="Start").click()
    expect(gran.locator(".hand playing-card").first).to_be_visible()
    assert visitors.errors == []
