"""From the link that a first run prints to Site check, whose trials go through a real coturn."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible
from tests.support.coturn import Coturn
from tests.support.mailbox import Mailbox


@pytest.fixture
def relay(namespace):
    relay = Coturn(namespace=namespace)
    yield relay.start()
    relay.remove()


@pytest.fixture
def first_admin(visitors, namespace):
    def become(server):
        namespace.let_in(server)
        page = visitors.new("phone")
        page.goto(re.search(r"http\S+first-admin\S+", server.log)[0])
        expect(page.get_by_role("heading", level=1)).to_have_text("Become this site’s admin")
        for name, value in {"username": "Ann", "email": "ann@example.org", "password1": PASSWORD}.items():
            page.fill(f"[name={name}]", value)
        page.click("form .primary")
        expect(page.get_by_role("heading", level=1)).to_have_text("Site check")
        return page

    return become


def found(page, name, verdict, words=""):
    row = page.locator(f"#check-{name}")
    expect(row).to_have_attribute("data-verdict", verdict)
    expect(row).to_contain_text(words)


def test_a_new_admin_tries_everything_and_invites_someone(first_admin, start_server, relay, visitors):
    server = start_server(SWIPE_PRIVATE="on", **relay.variables)
    page = first_admin(server)
    found(page, "sockets", "good")
    found(page, "relay", "good")
    assert "site-check" in relay.log
    found(page, "backup", "look", "No copy has left")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").dblclick()
    assert "is sound" in server.swipe("restore", download.value.path(), "--check")
    found(page, "backup", "look", "It counts once")
    page.get_by_role("button", name="I have it on another computer").click()
    found(page, "backup", "good", "left this machine just now")
    expect(page.get_by_role("button", name="I have it on another computer")).to_be_hidden()

    with Mailbox() as mailbox:
        page.get_by_role("link", name="Set up and try mail").click()
        page.get_by_label("Host").fill("127.0.0.1")
        page.get_by_label("Port").fill(str(mailbox.port))
        assert_accessible(page)
        page.get_by_role("button", name="Send a test mail and save").dblclick()
        found(page, "mail", "good")
        assert [mail["To"] for mail in mailbox.mails] == ["ann@example.org"]
    relay.stop()
    page.get_by_role("link", name="Check again").click()
    found(page, "mail", "bad", "could not be reached")
    found(page, "relay", "bad", "could not reach the relay")

    page.get_by_role("link", name="Invite someone").click()
    page.get_by_label("Who it is for").fill("Gran")
    page.get_by_role("button", name="Make the link").click()
    gran = visitors.new("phone")
    gran.goto(page.locator(".to-copy code").inner_text())
    expect(gran.get_by_role("heading", level=1)).to_have_text("Create account")


def test_a_relay_with_another_secret_is_named(first_admin, start_server, relay):
    page = first_admin(start_server(**relay.variables | {"SWIPE_TURN_SECRET": "mistyped"}))
    found(page, "relay", "bad", "refused Swipe’s login")


def test_a_relay_with_a_fixed_login_works(first_admin, start_server, namespace, request):
    relay = Coturn(
        config="lt-cred-mech\nuser=ann:fixed\nrealm=swipe.test\nno-tls\nno-dtls", namespace=namespace
    )
    request.addfinalizer(relay.remove)
    login = {"SWIPE_TURN_USERNAME": "ann", "SWIPE_TURN_PASSWORD": "fixed"}
    found(first_admin(start_server(SWIPE_TURN_URLS=relay.start().url, **login)), "relay", "good")
