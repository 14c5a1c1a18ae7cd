import socket

import pytest

from accounts import mail
from tests.support.accounts import Visitor, email_of, sign_up
from tests.support.mailbox import Mailbox, link_in
from tests.support.programs import free_port, until

RESET = "/accounts/password/reset/"


@pytest.fixture
def smtp(settings, monkeypatch):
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
        mail.send_mail_later("Two\nlines", "Héllo", "ann@example.org", reply_to="mod@example.org")
        mail.wait_until_sent()
    [sent] = mailbox.mails
    assert (sent["Subject"], sent["Reply-To"]) == ("Two lines", "mod@example.org")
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
