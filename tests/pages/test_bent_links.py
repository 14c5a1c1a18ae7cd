"""Links with a token work as messengers and mail scanners pass them on, and when pasted as a code."""

from urllib.parse import quote, urldefrag

import pytest
from django.test import Client

from accounts import invitations
from accounts.models import Invitation, User
from accounts.reset import reset_path
from game.players import passes
from social.families.models import Member
from tests.support.family import Family

pytestmark = pytest.mark.django_db
SITE = "http://testserver"
AS_2_0_0_MADE_IT = "-Xk3_vQ9rT_b7LmZ0aWc1pE_"


def encoded(link, times=1):
    return link.translate({ord(mark): f"%{'25' * (times - 1)}{ord(mark):X}" for mark in "#?="})


def as_opened(link):
    endings = ["", ").", "_", "See", "?utm_source=chat"]
    starts = [link, encoded(link), encoded(link, 2), link.replace("/#", "#"), link.replace("#", "?s=1%23")]
    return [start + ending for start in starts for ending in endings]


def as_pasted(link):
    return [
        *as_opened(link),
        f"Here is yours: {link} See you!",
        f"<{link[:-9]}\r\n{link[-9:]}>",
        f"\u200e{link.removeprefix('http://')}\u200e",
        f"https://scanner.example/?url={quote(link, safe='')}&data=05%7C02",
        f"https://scanner.example/v3/__{link.replace('#', '*')}__;Iw!!x$",
    ]


def arrivals(link):
    """For each way that the link may come: a browser, its last answer, and what it then has after the #."""
    ways = [("opened", text) for text in as_opened(link)] + [("pasted", text) for text in as_pasted(link)]
    for way, text in ways:
        browser, (address, fragment) = Client(), urldefrag(text)
        if way == "opened":
            answer = browser.get(address, follow=True)
        else:
            answer, fragment = browser.post("/", {"code": text}, follow=True), ""
        for location, _ in answer.redirect_chain:
            fragment = urldefrag(location).fragment or fragment
        yield text, browser, answer, fragment


@pytest.fixture
def family():
    family = Family("Ann", "Bob")
    family.keep()
    return family


def greets(family, token):
    return Client().post(f"/t/{family.code}/me/", {"token": token}).context["member"]


def test_a_personal_link(family):
    bob = family.member("Bob")
    assert bob.token.isalnum()
    for text, _, answer, token in arrivals(f"{SITE}/t/{family.code}/me/#{bob.token}"):
        assert (answer.request["PATH_INFO"], greets(family, token)) == (f"/t/{family.code}/me/", bob), text


def test_a_personal_link_made_by_2_0_0_may_lose_its_marks_but_no_letter(family):
    bob, token = family.member("Bob"), AS_2_0_0_MADE_IT
    Member.objects.filter(pk=bob.pk).update(token=token)
    for bent in (token, token[:-1], token.replace("_", ""), token.replace("_", "%5F"), token.lower()):
        assert greets(family, bent) == bob, bent
    for text, _, _, found in arrivals(f"{SITE}/t/{family.code}/me/#{token[:-1]}"):
        assert greets(family, found) == bob, text
    for wrong in (token[:-2], token[2:], f"x{token}", "_", "\x00"):
        assert greets(family, wrong) is None, wrong


def test_a_move_link(family):
    token = passes.make_move_link(family.reload().table, family.person("Bob").player)
    for text, _, answer, found in arrivals(f"{SITE}/t/{family.code}/move/#{token}"):
        assert (answer.request["PATH_INFO"], found[: len(token)]) == (f"/t/{family.code}/move/", token), text
    assert family.arrive("phone", token=f"{token}See").name == "Bob"


def test_an_invitation(settings):
    settings.SWIPE_PRIVATE = True
    invitation = Invitation.objects.create(note="Gran")
    for text, browser, answer, _ in arrivals(SITE + invitations.path_of(invitation)):
        assert answer.request["PATH_INFO"] == "/accounts/signup/", text
        assert browser.session[invitations.IN_SESSION] == invitation.key


def test_a_reset_link():
    link = SITE + reset_path(User.objects.create_user("Ann"))
    for start in (link[:-1], f"{link}?next=/t/SMITH/"):
        for text, _, answer, _ in arrivals(start):
            assert "Choose a new password" in answer.text, text


def test_a_tables_link_may_be_pasted_in_a_scanners_wrapping(client):
    wrapped = f"https://scanner.example/?url={quote(f'{SITE}/t/SMITH/', safe='')}&data=05"
    assert client.post("/", {"code": wrapped, "name": "Ann"}).url == "/t/SMITH/"
