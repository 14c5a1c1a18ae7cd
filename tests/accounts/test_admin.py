import re

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from tests.support.accounts import PASSWORD, Visitor
from tests.support.server import Server

LIST = "/admin/accounts/user/"


@pytest.fixture
def moderator(db):
    user = User.objects.create_user("Mod", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=["view_user", "change_user"]))
    browser = Client()
    browser.force_login(user)
    return browser


def act(browser, action, user):
    return browser.post(LIST, {"action": action, "_selected_action": [user.pk]}, follow=True).text


def edit(browser, user, **fields):
    return browser.post(f"{LIST}{user.pk}/change/", {"username": user.username, "is_active": "on", **fields})


def test_a_moderator_finds_renames_and_bans(moderator, ann):
    User.objects.create_user("Bob")
    found = moderator.get(LIST, {"q": "ANN@"}).context["cl"].result_list
    assert list(found) == [ann]
    assert "name is taken" in edit(moderator, ann, username="BOB").text
    assert "only letters and digits" in edit(moderator, ann, username="A n n").text
    edit(moderator, ann, username="Annie")
    assert User.objects.named("annie").get() == ann
    assert "Banned: Annie" in act(moderator, "ban", ann)
    assert not User.objects.get(pk=ann.pk).is_active
    act(moderator, "unban", ann)
    assert User.objects.get(pk=ann.pk).is_active


def test_a_moderator_makes_a_reset_link(moderator, ann, client):
    link = re.search(r"readonly>(.+?)<", act(moderator, "make_reset_link", ann))[1]
    client.post(client.get(link).url, {"password1": "a new one"})
    assert User.objects.get(pk=ann.pk).check_password("a new one")


def test_an_accounts_page_says_how_to_ban_and_a_banned_one_gets_no_reset_link(moderator, ann):
    assert "Untick this to ban" in moderator.get(f"{LIST}{ann.pk}/change/").text
    edit(moderator, ann, is_active="")
    page = act(moderator, "make_reset_link", ann)
    assert "Ann is banned" in page
    assert ">Banned<" in page
    assert "/reset/key/" not in page


@pytest.mark.parametrize("name", ["Gort", "hal", "WallE", "Ｄａｔａ"])
def test_a_robots_name_cannot_be_chosen(moderator, ann, client, name):
    form = {"username": name, "email": "b@example.org", "password1": PASSWORD}
    for answer in (client.post("/accounts/signup/", form), edit(moderator, ann, username=name)):
        assert "One of the robots has that name" in answer.text


def test_an_account_that_has_a_robots_name_keeps_working(moderator, client):
    marvin = User.objects.create_user("Marvin", password=PASSWORD)
    assert client.post("/accounts/login/", {"login": "marvin", "password": PASSWORD}).url == "/"
    assert edit(moderator, marvin, is_active="").status_code == 302
    assert not User.objects.get(pk=marvin.pk).is_active


def test_a_moderator_raises_nobodys_rights(moderator, ann):
    right = Permission.objects.get(codename="delete_user").pk
    edit(moderator, ann, is_staff="on", is_superuser="on", user_permissions=[right], email="m@example.org")
    ann.refresh_from_db()
    assert (ann.is_staff, ann.is_superuser, ann.email) == (False, False, "ann@example.org")
    assert not ann.user_permissions.exists()
    assert edit(moderator, User.objects.get(username="Mod"), is_superuser="on").status_code == 403
    assert moderator.get(f"{LIST}{ann.pk}/delete/").status_code == 403


def test_a_moderator_learns_nothing_of_a_hash(moderator, ann):
    assert ann.password[-10:] not in moderator.get(f"{LIST}{ann.pk}/change/").text
    assert moderator.get(LIST, {"password__startswith": "m"}).status_code == 400
    assert moderator.get(LIST, {"is_active__exact": "0"}).status_code == 200


@pytest.mark.parametrize("right", ["is_staff", "is_superuser"])
def test_a_moderator_cannot_touch_staff(moderator, right):
    boss = User.objects.create_user("Boss", **{right: True})
    assert edit(moderator, boss, username="Nobody").status_code == 403
    assert "/reset/key/" not in act(moderator, "make_reset_link", boss)
    assert "takes a superuser" in act(moderator, "ban", boss)
    assert User.objects.get(pk=boss.pk).is_active


def test_a_superuser_makes_staff_but_cannot_ban_themselves(client, ann):
    boss = User.objects.create_superuser("Boss")
    client.force_login(boss)
    edit(client, ann, is_staff="on")
    assert User.objects.get(pk=ann.pk).is_staff
    assert "left alone" in act(client, "ban", boss)


def test_the_admins_sign_in_shares_the_limit_on_wrong_passwords(client, db):
    User.objects.create_superuser("Boss", password=PASSWORD)
    for _ in range(3):
        client.post("/admin/login/", {"username": "boss", "password": "a guess"})
    for _ in range(2):
        client.post("/accounts/login/", {"login": "Boss", "password": "a guess"})
    assert "Too many wrong" in client.post("/admin/login/", {"username": "Boss", "password": PASSWORD}).text


def test_staff_change_their_password_in_account_with_its_limits(moderator):
    assert moderator.post("/admin/password_change/").url == "/accounts/password/change/"


@pytest.mark.parametrize("rights", [{}, {"is_staff": True, "is_active": False}])
def test_the_admin_turns_away_players_and_banned_staff(client, db, rights):
    User.objects.create_user("Bob", password=PASSWORD, **rights)
    client.post("/admin/login/", {"username": "Bob", "password": PASSWORD})
    assert "_auth_user_id" not in client.session


def test_createsuperuser_works_before_the_first_start(tmp_path):
    server = Server(tmp_path, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    server.swipe("createsuperuser", "--noinput", "--username", "Boss", "--email", "Boss@example.org")
    try:
        server.start()
        assert Visitor(server).submit(LIST, username="boss", password=PASSWORD).url == server.url + LIST
        assert (
            "Admin" in Visitor(server).submit("/account/", login="boss@example.org", password=PASSWORD).text
        )
    finally:
        server.kill()
