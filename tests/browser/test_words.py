"""Every screen outside the table, in the pseudo-language: plain letters are text that nobody marked."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.utils import translation
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, email_of, new_name, sign_up, sign_up_in
from tests.support.pseudo import PSEUDO, assert_all_marked, unmarked

FOR_ANYONE = [
    "/",
    "/?code=ABC",
    "/t/ABC/",
    "/help/",
    "/sound/",
    "/rules/",
    "/rules/?preset=swoop&rounds=3&four_limit=false&layout=face_down&tens_swipe=false",
    "/rules/?preset=boxed&layout=none&too_high=pick_up_and_pass",
    "/score/blank/?preset=boxed&rounds=1",
    "/learn/?preset=swoop",
    "/avatar/",
    "/me/",
    "/feedback/",
    "/feedback/thanks/",
    "/friends/",
    "/funtistics/",
    "/leaderboard/?players=friends",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/inactive/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-old/",
    "/accounts/3rdparty/login/cancelled/",
]
REFUSED = [
    "/accounts/invitation/",
    "/accounts/first-admin/",
    "/nowhere/",
    "/t/A/",
    "/players/nobody/",
    "/rules/?players=9",
    "/rules/?players=8&decks=2",
    f"/games/{'0' * 32}/rounds/1/",
]
FOR_ACCOUNTS = [
    "/",
    "/account/",
    "/account/delete/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/reauthenticate/",
    "/accounts/logout/",
    "/feedback/",
    "/funtistics/",
    "/funtistics/?preset=swoop",
    "/leaderboard/",
    "/leaderboard/?players=friends&games=full",
]
# These take a failure or a second server to reach, so they are drawn here and handed to the browser.
OUT_OF_REACH = [
    "wrong_setup",
    *(f"account/{name}" for name in ("signup_closed", "invitation_spent", "become_admin", "family_only")),
    "account/someone_else",
    *("400", "403", "403_csrf", "429", "500", "503"),
    *(f"idp/oidc/{name}" for name in ("authorization_form", "error", "logout")),
    *(f"socialaccount/{name}" for name in ("authentication_error", "link", "signup", "unlink")),
    *("account/account", "account/login", "help/sections/account"),
]


@pytest.fixture
def page(visitors):
    visitors.expected += ["status of 400", "status of 404"]
    return visitors.new(locale=PSEUDO)


def send(page, server, path, **fields):
    page.goto(server.url + path)
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.locator("main form button:not([type=button])").first.click()


def test_unmarked_text_is_found_wherever_it_is(page, server):
    page.goto(f"{server.url}/rules/")
    added = '<p hidden>Plain</p><input placeholder="Type"><img alt="Ann’s face"><b translate="no">Bob</b>'
    page.evaluate("html => { document.title = 'Title'; document.body.innerHTML += html; }", added)
    assert unmarked(page, "Ann") == [
        "title: Title",
        "p: Plain",
        "input[placeholder]: Type",
        "img[alt]: Ann’s face",
    ]


def test_a_guests_screens(page, server):
    for path in FOR_ANYONE + REFUSED:
        page.goto(server.url + path)
        assert_all_marked(page, "ABC", "Robby")
    page.goto(server.url)
    page.locator(".home-more a[href='/feedback/']").click()
    page.locator("#dialog textarea").fill("x")
    expect(page.locator("[data-count]")).to_contain_text("1")
    assert_all_marked(page)


def test_forms_that_are_sent_back(page, server):
    for path, fields in [
        ("/", {"name": "", "code": "!!!"}),
        ("/", {"name": "x" * 21, "code": "1"}),
        ("/feedback/", {"text": "x" * 4001, "email": "x"}),
        ("/accounts/login/", {"login": new_name(), "password": "wrong"}),
        (
            "/accounts/signup/",
            {"username": "a b c", "email": email_of(sign_up(server).name), "password1": PASSWORD},
        ),
    ]:
        send(page, server, path, **fields)
        expect(page.locator(".error:visible").first).to_be_visible()
        mailbox = fields.get("email", "").partition("@")[0]
        assert_all_marked(page, f"{mailbox}+2@example.org")


def test_a_players_screens(page, server, code, player):
    name, friend, admirer, admired = sign_up_in(page, server), *(sign_up(server) for _ in range(3))
    assert_all_marked(page, name)
    for other in (friend, admirer):
        other.submit("/friends/", name=name)
    for typed in (friend.name, admired.name, admired.name, "nobody"):
        send(page, server, "/friends/", name=typed)
        assert_all_marked(page, typed, friend.name, admirer.name, admired.name)
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    player(server, cookies=cookies).join().do("start")
    games = f"""
from accounts.models import User
from tests.support.results import record_game
ann, bob = (User.objects.get(username=name) for name in {[name, friend.name]})
record_game((ann, 0), (bob, 9), ("guest", 9), ("robot", 9))
record_game((ann, 9), ("robot", 0))
"""
    server.swipe("shell", "-c", games)
    for path in [*FOR_ACCOUNTS, f"/players/{admirer.name}/"]:
        page.goto(server.url + path)
        assert_all_marked(page, name, admirer.name, code)


def test_the_score_keeper(page, server):
    page.goto(f"{server.url}/score/")
    page.click("#start")
    expect(page.locator("#name-0-problem")).not_to_be_empty()
    assert_all_marked(page)
    for field, typed in {"name-0": "Ann", "name-1": "Bob", "target": "100"}.items():
        page.fill(f"#{field}", typed)
    page.click("#start")
    page.fill("#entry-0", "3.5")
    page.fill("#entry-1", "K K")
    page.click("#save")
    expect(page.locator("#entry-0-note.error")).to_be_visible()
    page.locator(".keeper-entry button").first.click()
    page.click("#question [value=yes]")
    expect(page.locator("#pad")).to_be_visible()
    assert_all_marked(page, "Ann", "Bob")
    page.keyboard.press("Escape")
    for points, total in (("20", "20"), ("90", "110")):
        page.fill("#entry-0", "0")
        page.fill("#entry-1", points)
        page.click("#save")
        expect(page.locator("tfoot td").last).to_have_text(total)
        assert_all_marked(page, "Ann", "Bob")
    page.click("[data-correct='0']")
    page.click("#delete")
    expect(page.locator(".toast")).to_be_visible()
    assert_all_marked(page, "Ann", "Bob")


def test_screens_that_are_hard_to_reach(page, server, rf):
    game = {"name": "Euchre", "id": "euchre"}
    context = {"layout": "layouts/page.html", "sister_game": game, "client": game, "csrf_token": "0"}
    context["request"] = rf.get("/")
    context["request"].user = AnonymousUser()
    for name in OUT_OF_REACH:
        with translation.override(PSEUDO.lower()):
            html = render_to_string(f"{name}.html", context)
        page.route(
            f"**/drawn/{name}",
            lambda route, _, html=html: route.fulfill(body=html, content_type="text/html; charset=utf-8"),
        )
        page.goto(f"{server.url}/drawn/{name}")
        assert unmarked(page, "Euchre") == [], name
