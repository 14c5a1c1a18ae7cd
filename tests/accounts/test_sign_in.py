from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from accounts.adapter import AccountAdapter
from accounts.chores import forget_expired
from accounts.models import User
from tests.support.accounts import PASSWORD

pytestmark = pytest.mark.django_db
BOB = {"username": "Bob", "email": "bob@example.org", "password1": "secret"}


def sign_up(**changes):
    return Client().post("/accounts/signup/", BOB | changes)


def sign_in(login, password=PASSWORD, **headers):
    return Client().post("/accounts/login/", {"login": login, "password": password}, headers=headers)


@pytest.mark.parametrize("name", ["Bob", "123", "B" * 20, "José", "Наташа", "प्रिया", "王小明"])
def test_a_name_is_letters_or_digits_of_any_script(name):
    assert sign_up(username=f" {name} ", email=" Bob@Example.ORG ").status_code == 302
    assert list(User.objects.values_list("username", "email")) == [(name, "bob@example.org")]
    assert sign_in(name.upper(), "secret").status_code == 302
    assert "name is taken" in sign_up(username=name.lower(), email="other@example.org").text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"username": "Bo"}, "This one has 2"),
        ({"username": "B" * 21}, "This one has 21"),
        ({"username": "Bob Lee"}, "no spaces"),
        ({"username": "<b>Bob"}, "only letters and digits"),
        ({"username": "Bob\u3164"}, "only letters and digits"),
        ({"username": "Ann\ufe0f"}, "only letters and digits"),
        ({"username": "\u0410nn"}, "cannot mix"),
        ({"username": "ＡＮＮ"}, "name is taken"),
        ({"email": "bob.example.org"}, "does not look like an email"),
        ({"email": "ANN@example.org"}, "already has an account"),
        ({"password1": "short"}, "too short"),
        ({"password2": "another"}, "not the same"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(ann, changes, cause):
    page = sign_up(**changes).text
    assert cause in page
    assert all(f'value="{escape((BOB | changes)[field])}"' in page for field in ("username", "email"))
    assert User.objects.count() == 1


def test_a_second_copy_of_the_password_is_accepted():
    assert sign_up(password2="secret").status_code == 302


def test_the_database_holds_one_account_to_a_name():
    User.objects.create_user("José")
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username="JOSÉ")])


@pytest.mark.django_db(transaction=True)
def test_losing_the_race_for_a_name_is_a_refusal(monkeypatch):
    def taken_meanwhile(self, request):
        User.objects.create_user("BOB")
        return User()

    monkeypatch.setattr(AccountAdapter, "new_user", taken_meanwhile)
    assert "name is taken" in sign_up().text


@pytest.mark.parametrize("login", ["Ann", " aNN ", "ANN@example.org "])
def test_a_sign_in_by_name_or_email_lasts_90_days(ann, login):
    assert sign_in(login).cookies["swipe_session"]["max-age"] == 90 * 24 * 3600


@pytest.mark.parametrize("login", ["Ann", "Nobody", "nobody@example.org", "@", "A\0n"])
def test_a_wrong_sign_in_is_refused(ann, login):
    answer = sign_in(login, "wrong one")
    assert answer.status_code == 200
    assert 'error"' in answer.text
    assert "swipe_session" not in answer.cookies


def test_only_the_right_password_learns_of_a_ban(ann):
    User.objects.update(is_active=False)
    assert "do not go together" in sign_in("Ann", "wrong one").text
    browser = Client()
    page = browser.post("/accounts/login/", {"login": "Ann", "password": PASSWORD}, follow=True)
    assert "banned" in page.text
    assert "_auth_user_id" not in browser.session


def test_next_leads_back_to_the_table_and_never_off_the_site(client, ann):
    page = client.get("/accounts/login/?next=/t/ABC/").text
    assert 'name="next" value="/t/ABC/"' in page
    assert "/accounts/signup/?next=%2Ft%2FABC%2F" in page
    assert "/accounts/password/reset/?next=/t/ABC/" in page
    assert "Sign in with" not in page
    assert sign_up(next="/t/ABC/").url == "/t/ABC/"
    away = {"login": "Ann", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/accounts/login/", away).url == "/"


def test_five_wrong_passwords_lock_a_name_in_any_spelling_but_not_the_family(ann):
    sign_up()
    for spelling in ("Ann", "ann", "ANN", " Ann", "Ａｎｎ"):
        sign_in(spelling, "wrong one")
    assert "Too many wrong passwords" in sign_in("Ann").text
    assert sign_in("Bob", "secret").status_code == 302


def test_a_family_of_twelve_signs_up_and_in_from_one_address_with_typos():
    for n in range(12):
        assert sign_up(username=f"Cousin{n}", email=f"{n}@example.org").status_code == 302
        for password in ("typo", "typo again"):
            sign_in(f"Cousin{n}", password)
        assert sign_in(f"Cousin{n}", "secret").status_code == 302


def test_behind_a_proxy_the_limit_counts_the_address_that_the_proxy_saw(settings):
    settings.SWIPE_PROXY_COUNT = 1

    def status(forwarded):
        return Client().post("/accounts/signup/", headers={"X-Forwarded-For": forwarded}).status_code

    assert [status(f"198.51.100.{n}, 203.0.113.7") for n in range(21)] == [200] * 20 + [429]
    assert status("203.0.113.8") == status("nonsense") == 200


def test_expired_sessions_are_pruned_but_no_others_by_a_clock_that_is_far_ahead(
    anns_browser, settings, tmp_path, monkeypatch
):
    settings.SWIPE_CLOCK_FILE, now = tmp_path / "clock.json", timezone.now()
    Session.objects.create(session_key="old", expire_date=now - timedelta(seconds=1))
    forget_expired()
    with monkeypatch.context() as wrong:
        wrong.setattr(timezone, "now", lambda: now + timedelta(days=100))
        forget_expired()
    assert [session.pk for session in Session.objects.all()] == [anns_browser.session.session_key]
