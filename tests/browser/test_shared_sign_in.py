"""Two running instances: the shared server plays Euchre Live, and a second one is its client."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accounts import (
    PASSWORD,
    Visitor,
    add_sister_game,
    email_of,
    new_name,
    sign_in_in,
    sign_up,
    sign_up_in,
)
from tests.support.browser import assert_accessible
from tests.support.server import Server

FIRST, SECOND = "13f9100001273", "1210000000005"

# One worker, so that the second site starts once.
pytestmark = pytest.mark.xdist_group("sister game")


@pytest.fixture(scope="module")
def client(server, new_data_dir):
    client = Server(new_data_dir(), may_fork=True, NO_PROXY="localhost")
    callback = f"{client.url}/accounts/oidc/euchre-live/login/callback/"
    client.environment |= add_sister_game(server, "Card Night", callback)
    # Cookies do not tell ports apart, so the provider goes by another name.
    client.environment["SWIPE_OIDC_URL"] = f"http://localhost:{server.port}"
    try:
        yield client.start()
    finally:
        client.kill()


def design(server, name, avatar):
    server.sql("UPDATE accounts_user SET avatar = %s WHERE username = %s", avatar, name)


def sign_in_over_there(page, name):
    page.wait_for_url("http://localhost:*/accounts/login/**")
    page.get_by_label("Player name or email").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def start(page, client):
    page.goto(f"{client.url}/accounts/login/?next=/account/")
    page.get_by_role("link", name="Sign in with Euchre Live").click()


def agree(page):
    page.get_by_role("button", name="Continue as").click()


def sign_out(page):
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()


def is_account_of(page, name, avatar=""):
    expect(page.get_by_role("heading")).to_have_text("Account")
    expect(page.locator(".who strong")).to_have_text(name)
    expect(page.get_by_alt_text("Your avatar")).to_have_attribute("src", re.compile(f"{avatar}$"))


def test_a_sign_in_carries_the_name_and_each_time_the_avatar(visitors, server, client):
    name, page = sign_up(server).name, visitors.new("phone")
    design(server, name, FIRST)
    start(page, client)
    sign_in_over_there(page, name)
    expect(page.get_by_role("heading")).to_have_text("Sign in to Card Night")
    assert_accessible(page)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("heading")).to_have_text("Sign-in cancelled")
    assert_accessible(page)

    for there, here, shown in [(FIRST, "", FIRST), (SECOND, FIRST, SECOND), (SECOND, FIRST, FIRST)]:
        design(server, name, there)
        design(client, name, here)
        start(page, client)
        agree(page)
        is_account_of(page, name, shown)
        assert page.url.startswith(client.url)
        sign_out(page)

    start(page, client)
    agree(page)
    page.get_by_role("link", name="Unlink").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose a password first")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_role("button", name="Save password").click()
    page.get_by_role("link", name="Unlink").click()
    assert_accessible(page)
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_role("button", name="Unlink").click()
    expect(page.get_by_text("Not linked")).to_be_visible()


def test_on_a_name_clash_the_person_chooses_and_nothing_is_merged(visitors, server, client):
    name, other, page = sign_up(server).name, new_name(), visitors.new("phone")
    sign_up(client, name)
    design(server, name, FIRST)
    start(page, client)
    sign_in_over_there(page, name)
    agree(page)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_text("That name is taken. Try another")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Player name").fill(other)
    page.get_by_role("button", name="Create account").click()
    is_account_of(page, other, FIRST)
    assert client.sql("SELECT username FROM accounts_user WHERE email = %s", email_of(name)) == [(name,)]


def test_linking_needs_the_sign_in_and_its_password_and_takes_nobody_elses_link(visitors, server, client):
    def link():
        page.goto(f"{client.url}/account/link/")
        assert_accessible(page)
        page.get_by_label("Current password").fill(PASSWORD)
        page.get_by_role("button", name="Continue to Euchre Live").click()

    there, page = sign_up(server).name, visitors.new()
    asked = Visitor(client).get("/accounts/oidc/euchre-live/login/?process=connect")
    assert asked.url == f"{client.url}/accounts/login/?next=/account/link/"
    here = sign_up_in(page, client)
    link()
    sign_in_over_there(page, there)
    agree(page)
    expect(page.get_by_text("Euchre Live is linked")).to_be_visible()
    sign_out(page)
    start(page, client)
    agree(page)
    is_account_of(page, here)

    sign_out(page)
    sign_in_in(page, client, sign_up(client).name)
    link()
    agree(page)
    expect(page.get_by_role("alert")).to_contain_text("belongs to another Swipe account")


def test_a_game_that_needs_no_consent_is_reached_straight_from_the_sign_in_form(visitors, server, client):
    set_skip = "UPDATE allauth_idp_oidc_client SET skip_consent = %s WHERE name = 'Card Night'"
    name, page = sign_up(server).name, visitors.new()
    server.sql(set_skip, True)
    try:
        start(page, client)
        sign_in_over_there(page, name)
        is_account_of(page, name)
    finally:
        server.sql(set_skip, False)
    policy = Visitor(server).get("/accounts/login/").headers["Content-Security-Policy"]
    assert "form-action 'self'" in policy.split("; ")
