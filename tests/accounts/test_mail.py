import socket
import ssl
from datetime import timedelta
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from accounts import mail
from accounts.models import WaitingMail
from tests.support.accounts import Visitor, email_of, sign_up
from tests.support.mailbox import Mailbox, link_in
from tests.support.programs import free_port, until

RESET = "/accounts/password/reset/"


@pytest.fixture
def smtp(db, settings, monkeypatch):
    monkeypatch.setattr(mail, "RETRY_SECONDS", (0, 0))
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST = "127.0.0.1"
    return settings


def test_a_silent_mail_server_holds_up_no_page_and_no_table(start_server, player):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        server = start_server(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        ann = sign_up(server)
        for _ in range(mail.SENDERS + 2):
            assert "Check your mail" in Visitor(server).submit(RESET, email=ann.name).text
        with silent.accept()[0]:
            assert player(server, "Bob").join().do("start")["phase"] == "playing"
            # All of that was done before any sender had given up on the greeting.
            assert "did not take a mail" not in server.log


def test_without_a_mail_server_the_mail_is_in_the_log_and_names_no_forged_host(server):
    ann, stranger = sign_up(server), Visitor(server)
    stranger.headers["Host"] = "stranger.example"
    stranger.get(RESET)
    token = stranger.cookies["csrftoken"]
    stranger.post(RESET, {"email": ann.name, "csrfmiddlewaretoken": token}, allow_redirects=False)
    until(lambda: f"To: {email_of(ann.name)}" in server.log, "the mail")
    assert link_in(server.log.partition(f"To: {email_of(ann.name)}")[2]).startswith(server.url + RESET)


def test_a_dead_mail_server_is_logged_and_the_next_mail_still_leaves(smtp, caplog):
    smtp.EMAIL_PORT = free_port()
    mail.send_mail_later("Lost", "Hello", "ann@example.org")
    mail.wait_until_sent()
    assert "could not be sent" in caplog.text
    with Mailbox() as mailbox:
        smtp.EMAIL_PORT = mailbox.port
        mail.send_mail_later("Two\nlines", "Héllo", "ann@example.org")
        mail.wait_until_sent()
    [sent] = mailbox.mails
    assert sent["Subject"] == "Two lines"
    assert sent.get_content().strip() == "Héllo"


@pytest.mark.parametrize(("refusal", "tries"), [("451 Try later", 3), ("550 Never", 1)])
def test_only_a_passing_refusal_is_tried_again(smtp, refusal, tries):
    class Refusing(Mailbox):
        async def handle_DATA(self, *arguments):
            await super().handle_DATA(*arguments)
            return refusal

    with Refusing() as mailbox:
        smtp.EMAIL_PORT = mailbox.port
        mail.send_mail_later("Hello", "Hello", "ann@example.org")
        mail.wait_until_sent()
    assert len(mailbox.mails) == tries


def test_mail_that_is_stale_or_for_a_deleted_account_is_not_sent(ann, mailoutbox):
    mail.send_mail_later("Stale", "Hello", "bob@example.org")
    WaitingMail.objects.update(written_at=timezone.now() - mail.STALE_AFTER)
    mail.send_mail_later("Deleted", "Hello", ann.email)
    mail.send_mail_later("Wanted", "Hello", "bob@example.org")
    ann.delete()
    mail.wait_until_sent()
    assert [sent.subject for sent in mailoutbox] == ["Wanted"]
    assert not WaitingMail.objects.exists()


def test_mail_in_the_hands_of_a_killed_process_is_sent_once_by_another(start_pair):
    with socket.create_server(("127.0.0.1", port := free_port())) as silent:
        first, second = start_pair(EMAIL_URL=f"smtp://127.0.0.1:{port}")
        ann = sign_up(first)
        second.kill()
        Visitor(first).submit(RESET, email=ann.name)
        with silent.accept()[0]:
            first.kill()
    with Mailbox(port) as mailbox:
        second.start(wait=False)
        first.start()
        assert RESET in mailbox.link_for(email_of(ann.name))
        until(lambda: not first.sql("SELECT 1 FROM accounts_waitingmail"), "the mail to be struck off")
    assert len(mailbox.mails) == 1


def test_mail_that_found_no_server_is_sent_after_a_restart(start_server):
    server = start_server(EMAIL_URL=f"smtp://127.0.0.1:{(port := free_port())}")
    ann = sign_up(server)
    Visitor(server).submit(RESET, email=ann.name)
    until(lambda: "did not take a mail" in server.log, "the first try")
    server.stop()
    with Mailbox(port) as mailbox:
        server.start()
        assert RESET in mailbox.link_for(email_of(ann.name))


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_over_tls_with_a_login_and_only_to_a_trusted_server(start_server, tmp_path, scheme):
    user, password, logins = "swipe@example.org", "p@ss:w/rd", []
    trusted, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trusted.cert_pem.write_to_path(tmp_path / "trusted.pem")
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)

    def authenticator(server, session, envelope, mechanism, given):
        logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=True)

    # aiosmtpd does not count implicit TLS as TLS.
    encryption = (
        {"tls_context": context, "require_starttls": True}
        if scheme == "smtp+tls"
        else {"ssl_context": context, "auth_require_tls": False}
    )
    with Mailbox(authenticator=authenticator, auth_required=True, **encryption) as mailbox:
        server = start_server(
            EMAIL_URL=f"{scheme}://{quote(user)}:{quote(password, safe='')}@127.0.0.1:{mailbox.port}",
            SSL_CERT_FILE=str(tmp_path / "trusted.pem"),
        )
        ann = sign_up(server)
        Visitor(server).submit(RESET, email=ann.name)
        until(lambda: "CERTIFICATE_VERIFY_FAILED" in server.log, "the stranger to be refused")
        assert not logins
        trusted.issue_cert("127.0.0.1").configure_cert(context)
        assert RESET in mailbox.link_for(email_of(ann.name))
    assert logins == [(user, password)]


def test_mail_does_not_wait_for_a_clock_that_was_set_back(db, mailoutbox):
    for minutes in (4, 60):
        WaitingMail.objects.create(
            to=f"{minutes}@example.org", due_at=timezone.now() + timedelta(minutes=minutes)
        )
    mail.wait_until_sent()
    assert [sent.to for sent in mailoutbox] == [["60@example.org"]]
