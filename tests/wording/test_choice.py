"""Each reader's own language: on a device, with an account, over the socket and in mail."""

import pytest
from django.core import mail
from django.test import Client

from accounts.mail import wait_until_sent
from accounts.models import User
from game.regions import number
from social.feedback import replies
from social.feedback.models import Feedback
from tests.support.accounts import PASSWORD
from tests.support.tables import start_game
from wording import Words


def language_of(client, path="/", **headers):
    return client.get(path, headers=headers)["Content-Language"]


def sign_in(client):
    assert client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD}).status_code == 302
    return client


@pytest.mark.django_db
def test_the_browser_chooses_until_the_player_does_and_the_tv_has_its_own(client):
    asked = [language_of(client, accept_language=each) for each in ("es-MX", "fr-CA,en;q=0.5", "tlh")]
    assert asked == ["es", "fr", "en"]
    assert client.post("/language/", {"language": "../en"}).status_code == 400
    client.post("/language/", {"language": "fr"})
    assert [language_of(client, path, accept_language="es") for path in ("/", "/t/ABC/tv/")] == ["fr", "fr"]
    client.post("/language/", {"language": "es", "tv": "yes"})
    assert [language_of(client, path) for path in ("/", "/t/ABC/tv/")] == ["fr", "es"]


@pytest.mark.django_db(transaction=True)
def test_an_account_brings_its_language_to_a_new_device_and_to_its_mail():
    User.objects.create_user("Ann", "ann@example.org", PASSWORD)
    first, decided = Client(), Client()
    first.post("/language/", {"language": "es"})
    decided.post("/language/", {"language": "en"})
    assert [language_of(sign_in(each)) for each in (first, Client(), decided)] == ["es", "es", "en"]
    first.post("/language/", {"language": "fr"})
    assert language_of(sign_in(Client())) == "fr"
    Client().post("/accounts/password/reset/", {"email": "Ann"})
    wait_until_sent()
    assert (
        mail.outbox[0].subject
        == Words("fr").gettext("Reset your Swipe password")
        != "Reset your Swipe password"
    )


@pytest.mark.django_db
def test_a_reply_to_feedback_is_framed_in_its_senders_language(client, monkeypatch):
    monkeypatch.setattr("accounts.mail_server.has_mail_server", lambda: True)
    fields = {"kind": "bug", "text": "Hola", "email": "ana@example.org"}
    client.post("/feedback/", fields, headers={"Accept-Language": "es"})
    replies.send(Feedback.objects.get(), None, "Gracias")
    assert mail.outbox[0].subject == Words("es").gettext("Your feedback on Swipe") != "Your feedback on Swipe"


def test_one_table_speaks_three_languages_with_the_same_codes(server, player):
    players = [player(server, name, headers={"Accept-Language": name}).join() for name in ("en", "es", "fr")]
    start_game(players)
    errors = []
    for each in players:
        each.send("ready", round=1)
        errors.append(each.next("error"))
    assert len({error.pop("message") for error in errors}) == 3
    assert errors[0] == errors[1] == errors[2]


def test_names_sort_by_the_language():
    names = ["Zoe", "Ñata", "Nuria", "émile", "Eva", "Óscar", "Яна", "2Pac"]
    assert sorted(names, key=Words("es").sort_key) == [
        "2Pac",
        "émile",
        "Eva",
        "Nuria",
        "Ñata",
        "Óscar",
        "Zoe",
        "Яна",
    ]
    assert sorted(names, key=Words("fr").sort_key)[3:5] == ["Ñata", "Nuria"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("signed_in", ["since this release", "before it"])
def test_mail_is_in_the_language_that_the_account_was_first_read_in(signed_in):
    ann, browser = (
        User.objects.create_user("Ann", "ann@example.org", PASSWORD),
        Client(headers={"Accept-Language": "es-MX"}),
    )
    if signed_in == "before it":
        browser.force_login(ann)
        browser.get("/")
    else:
        sign_in(browser)
    assert language_of(sign_in(Client()), accept_language="fr") == "fr"
    Client(headers={"Accept-Language": "fr"}).post("/accounts/password/reset/", {"email": "Ann"})
    wait_until_sent()
    assert mail.outbox[0].subject == Words("es").gettext("Reset your Swipe password")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("accepts", "written"),
    [
        ("es-MX,es;q=0.9", "12,345.5"),
        ("es,es-419;q=0.9", "12,345.5"),
        ("es-ES", "12.345,5"),
        ("es-ZZ,es-x", "12.345,5"),
        ("fr-CA", "12\xa0345,5"),
        ("de-DE,en;q=0.5", "12,345.5"),
    ],
)
def test_numbers_follow_the_readers_region(client, accepts, written):
    client.get("/", headers={"Accept-Language": accepts})
    assert number(12345.5, 1) == written
    assert number(12345.45, 1) == written


def test_a_spanish_list_says_e_before_the_sound_i():
    lists = [
        Words("es").listed(["Ana", last], "<{}>".format)
        for last in ("Isabel", "Hilda", "Íñigo", "Hiedra", "{y}")
    ]
    assert lists == [
        "<Ana> e <Isabel>",
        "<Ana> e <Hilda>",
        "<Ana> e <Íñigo>",
        "<Ana> y <Hiedra>",
        "<Ana> y <{y}>",
    ]
