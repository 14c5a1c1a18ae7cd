"""What the server finds for Site check, and the mail settings. tests/browser/ has the browser's trials."""

import shutil
from datetime import timedelta
from io import BytesIO
from types import SimpleNamespace

import pytest
from allauth.idp.oidc.models import Client as SisterGame
from django.test import Client

from accounts import mail
from accounts.models import MailServer, User
from swipe_site.hosting.backups import archive, chores, latest, own
from swipe_site.hosting.checks import check_public_site
from swipe_site.hosting.site_check import findings
from tests.support.mailbox import Mailbox, enter
from tests.support.programs import free_port

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]
OWN = "https://cards.example.org"
POSTS = ["site-check/mail", "site-check/backup", "mail", "mail/forget", "backup", "backup/kept"]


def tried(admin, name):
    return SimpleNamespace(**admin.post(f"/admin/site-check/{name}/").json())


def test_only_a_superuser_gets_site_check(client):
    assert {client.post(f"/admin/{path}/").status_code for path in POSTS} == {302}
    client.force_login(User.objects.create_user("Mod", is_staff=True))
    assert {client.post(f"/admin/{path}/").status_code for path in POSTS} == {403}
    assert "Site check" not in client.get("/admin/").text


def test_openid_tables_are_listed_only_when_in_use(admin):
    page = admin.get("/admin/").text
    assert "Site check" in page
    assert [
        word
        for word in ("socialaccount", "oidc", "invitation")
        if f"/admin/{word}" in page or f"{word}/" in page
    ] == []
    SisterGame.objects.create(name="Euchre Live")
    assert "oidc/client/" in admin.get("/admin/").text


@pytest.mark.parametrize(
    ("own", "proxies", "came_by", "hops", "verdict", "said"),
    [
        ("", 0, "http://localhost:8000", 0, "look", "make share"),
        ("", 0, OWN, 1, "bad", "SWIPE_PROXY_COUNT=1"),
        ("", 1, OWN, 1, "bad", f"SWIPE_URL={OWN}"),
        (OWN, 1, OWN, 2, "look", "SWIPE_PROXY_COUNT=2"),
        (OWN, 0, "http://localhost:8000", 0, "look", f"Open {OWN}/admin/"),
        (OWN, 1, OWN, 1, "good", "over HTTPS"),
    ],
)
def test_the_address_is_judged_by_how_the_page_arrived(
    rf, settings, own, proxies, came_by, hops, verdict, said
):
    settings.SWIPE_URL, settings.SWIPE_PROXY_COUNT = own, proxies
    headers = {"Host": came_by.partition("//")[2], "X-Forwarded-For": ", ".join(["203.0.113.9"] * hops)}
    finding = findings.address(rf.get("/admin/", secure=came_by.startswith("https"), headers=headers))
    assert finding.verdict == verdict
    assert said in finding.found + finding.step


def test_entered_mail_is_tried_kept_used_and_its_password_never_shown(admin, mailbox, settings):
    assert tried(admin, "mail").verdict == "look"
    assert "A test mail went to ann@example.org" in enter(admin, mailbox).text
    assert mailbox.mails[0]["From"] == "Swipe <cards@example.org>"
    assert tried(admin, "mail").verdict == "good"
    assert "swipe.W004" not in [warning.id for warning in check_public_site()]
    assert "secret" not in admin.get("/admin/mail/").text + str(MailServer.objects.values().get())

    assert "on its way" in Client().post("/accounts/password/reset/", {"email": "Ann"}, follow=True).text
    mail.wait_until_sent()
    assert "/password/reset/key/" in mailbox.link_for("ann@example.org")

    mailbox.password = "changed"
    assert "refused the user name or password" in tried(admin, "mail").step
    admin.post("/admin/mail/forget/")
    assert "cannot send mail" in Client().get("/accounts/password/reset/").text


def test_the_stored_password_is_kept_only_for_its_own_server(admin, mailbox):
    enter(admin, mailbox)
    enter(admin, mailbox, password="", sender="gran@example.org")
    assert mailbox.mails[1]["From"] == "Swipe <gran@example.org>"
    assert "Give both" in enter(admin, mailbox, password="", host="localhost").text
    assert "secret" not in enter(admin, mailbox, password="", port=free_port()).text


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"password": "wrong"}, "refused the user name or password"),
        ({"port": free_port()}, "2525"),
        ({"host": "smtp://127.0.0.1"}, "the name alone"),
        ({"user": "8a1b@smtp-brevo.com"}, "not a mailbox"),
        ({"password": "pässword"}, "accents"),
    ],
)
def test_settings_that_fail_say_why_and_are_not_kept(admin, mailbox, changes, said):
    page = enter(admin, mailbox, **changes).text
    assert said in page
    assert 'value="ann@example.org"' in page
    assert (mailbox.mails, MailServer.objects.count()) == ([], 0)


def test_the_environment_wins(admin, mailbox, settings):
    enter(admin, mailbox)
    with Mailbox() as other:
        settings.SWIPE_HAS_EMAIL_URL, settings.EMAIL_BACKEND = True, "accounts.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", other.port
        assert 'name="host"' not in admin.get("/admin/mail/").text
        enter(admin, mailbox)
    assert (len(mailbox.mails), len(other.mails)) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_a_download_counts_only_once_the_admin_has_it_elsewhere(admin, tmp_path, monkeypatch):
    monkeypatch.setattr(latest, "FILE", tmp_path / "latest")
    admin.post("/admin/backup/kept/")
    assert "No copy has left" in tried(admin, "backup").found
    content = admin.post("/admin/backup/").content
    assert "accounts.user" in [rows.model for rows in archive.batches(BytesIO(content))]
    offered = tried(admin, "backup")
    assert (offered.verdict, offered.asks, "No copy has left" in offered.found) == ("look", True, True)
    admin.post("/admin/backup/kept/")
    kept = tried(admin, "backup")
    assert (kept.verdict, kept.asks, "left this machine just now" in kept.found) == ("good", False, True)
    monkeypatch.setattr(findings, "COPY_IS_OLD", timedelta(0))
    assert tried(admin, "backup").verdict == "look"


@pytest.mark.django_db(transaction=True)
def test_the_sites_own_backup_is_read_back_and_a_failure_is_named(admin, tmp_path, monkeypatch):
    monkeypatch.setattr(own, "FOLDER", tmp_path / "backups")
    own.make_daily()
    assert "reads back whole" in tried(admin, "backup").found
    [backup] = own.newest_first()
    backup.path.write_bytes(backup.path.read_bytes()[:-9])
    assert tried(admin, "backup").verdict == "bad"
    own.make_daily()
    assert "reads back whole" in tried(admin, "backup").found

    own.make_due()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    monkeypatch.setattr(chores, "failure", "")
    chores.back_up_before_serving()
    failed = tried(admin, "backup")
    assert (failed.verdict, "nearly full" in failed.found) == ("bad", True)


@pytest.mark.parametrize(("megabytes", "verdict"), [(50, "bad"), (500, "look"), (5000, "good")])
def test_the_disk(monkeypatch, megabytes, verdict):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 1024**2))
    assert findings.disk().verdict == verdict
