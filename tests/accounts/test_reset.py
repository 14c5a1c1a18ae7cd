from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.test import Client

from accounts.mail import wait_until_sent
from accounts.models import User
from accounts.reset import reset_path
from tests.accounts.clients import signed_in
from tests.support.accounts import PASSWORD
from tests.support.mailbox import link_in

DEAD = "This link no longer works"


@pytest.fixture
def ask(ann, mailoutbox):
    """Asks for a reset, and gives the link that was mailed."""

    def ask(typed="Ann", fields=(), **request):
        Client().post("/accounts/password/reset/", {"email": typed, **dict(fields)}, **request)
        wait_until_sent()
        return link_in(mailoutbox[-1].body)

    return ask


def use(link, password="a new one", browser=None):
    browser = browser or Client()
    form = browser.get(link, follow=True)
    return browser.post(form.redirect_chain[-1][0], {"password1": password})


@pytest.mark.parametrize("typed", ["Ann", " aNN ", "ANN@example.org"])
def test_a_link_survives_being_opened_and_dies_when_used(ask, mailoutbox, anns_browser, typed):
    link = ask(typed)
    assert mailoutbox[0].to == ["ann@example.org"]
    for _scanner in range(3):
        assert "Choose a new password" in Client().get(link, follow=True).text
    assert "too short" in use(link, "short").text
    assert use(link).url == "/"
    assert DEAD in Client().get(link, follow=True).text
    assert signed_in("Ann", "a new one")
    assert not signed_in("Ann", PASSWORD)
    assert anns_browser.get("/account/").status_code == 302


def test_a_form_left_open_dies_with_its_link(ask):
    link, second = ask(), Client()
    form = second.get(link).url
    use(link)
    assert DEAD in second.post(form, {"password1": "too late"}).text


@pytest.mark.parametrize(("minutes", "works"), [(59, True), (61, False)])
def test_a_link_lasts_an_hour(ask, monkeypatch, minutes, works):
    link = ask()
    later = datetime.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: later)
    assert (DEAD not in Client().get(link, follow=True).text) == works


def test_a_link_to_the_old_address_dies_with_a_change_of_email(anns_browser, ask):
    link = ask()
    anns_browser.post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    assert DEAD in Client().get(link, follow=True).text


@pytest.mark.parametrize("key", ["1-x", "zzzzzzzzzzzzz-x", "z" * 40 + "-x", "1-set-password", "1-%00"])
def test_a_mangled_link_says_so(ann, client, key):
    assert DEAD in client.get(f"/accounts/password/reset/key/{key}/").text


def test_the_answer_is_the_same_whoever_is_asked_for(ann, mailoutbox):
    User.objects.create_user("Banned", "banned@example.org", is_active=False)
    User.objects.create_user("NoEmail")

    def answers(typed):
        posts = [Client().post("/accounts/password/reset/", {"email": typed}) for _ in range(6)]
        return [(post.status_code, post.get("Location")) for post in posts]

    expected = [(302, "/accounts/password/reset/done/")] * 5 + [(429, None)]
    assert answers("Ann") == answers("Nobody") == answers("nobody@example.org") == expected
    for typed in ("Banned", "NoEmail"):
        assert Client().post("/accounts/password/reset/", {"email": typed}).url == expected[0][1]
    wait_until_sent()
    assert [mail.to for mail in mailoutbox] == [["ann@example.org"]] * 5


def test_nobody_can_lock_a_player_out_past_a_reset(ask):
    for _ in range(6):
        link = ask()
        assert not signed_in("Ann", "a guess")
        assert not signed_in("ann@example.org", "a guess")
    assert not signed_in("Ann", PASSWORD)
    browser = Client()
    use(link, browser=browser)
    assert signed_in("Ann", "a new one")
    assert signed_in("ann@example.org", "a new one")
    for _ in range(6):
        signed_in("Ann", "a guess")
    assert browser.get("/account/").status_code == 200


def test_a_link_never_leads_to_a_host_that_the_asker_named(ask, settings):
    settings.ALLOWED_HOSTS = ["*"]
    ours = {"SERVER_NAME": "192.168.1.20", "SERVER_PORT": "8000"}
    for host in ("stranger.example", "localhost.stranger.example", "192.168.1.66:8000"):
        assert ask(headers={"Host": host}, **ours).startswith("http://192.168.1.20:8000/accounts/")
    assert ask(headers={"Host": "localhost:8000"}, **ours).startswith("http://localhost:8000/accounts/")
    settings.SWIPE_URL = "https://cards.example.org"
    assert ask(headers={"Host": "localhost"}).startswith("https://cards.example.org/accounts/")


def test_a_reset_leads_back_to_a_table_and_nowhere_else(ask):
    assert "?" not in ask(fields={"next": "https://stranger.example/t/ABC/"})
    assert use(ask(fields={"next": "/t/ABC/"})).url == "/t/ABC/"


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_accounts_links_can_be_open_in_one_browser(ann, client, order):
    users = [ann, User.objects.create_user("Tom", "ann+tom@example.org", PASSWORD)]
    forms = [client.get(reset_path(user)).url for user in users]
    for n in order:
        assert client.post(forms[n], {"password1": f"new one {n}"}).url == "/"
    assert signed_in("Ann", "new one 0")
    assert signed_in("Tom", "new one 1")
    assert DEAD in client.get(forms[0]).text


def test_a_link_works_with_a_full_stop_stuck_to_it(ask):
    assert use(ask() + ".").url == "/"


@pytest.mark.parametrize("has_server", [True, False])
def test_only_a_site_that_can_mail_says_that_it_will(ann, client, settings, monkeypatch, has_server):
    monkeypatch.setattr("accounts.reset.send_mail_later", lambda *mail: None)
    if has_server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"

    def answers(typed):
        posts = [client.post("/accounts/password/reset/", {"email": typed}, follow=True) for _ in range(6)]
        return posts[0].text, posts[-1].context["form"].non_field_errors()[0]

    done, too_many = answers("Ann")
    assert answers("Nobody") == (done, too_many)
    form, manual = client.get("/accounts/password/reset/").text, client.get("/help/").text
    claims = {"We will mail": form, "on its way": done, "your mail": too_many, "link that we mail": manual}
    assert [claim in page for claim, page in claims.items()] == [has_server] * 4
    assert ["cannot send mail" in page for page in (form, done, manual)] == [not has_server] * 3
