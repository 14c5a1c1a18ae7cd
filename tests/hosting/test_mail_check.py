"""Site check is green only for a mail server that will send, and says why another will not."""

import smtplib
import ssl
from urllib.parse import quote

import certifi
import pytest

from accounts import mail_rules
from swipe_site.hosting.site_check import findings
from tests.support.mailbox import SECRET, Mailbox, enter

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]
PASTED = "abcd\xa0efgh\xa0ijkl\xa0mnop"


class Picky(Mailbox):
    """Gives these answers, by the step at which they come."""

    def __init__(self, **answers):
        super().__init__()
        self.answers = answers

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.answers.get("mail", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answers.get("rcpt", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        return self.answers.get("data") or await super().handle_DATA(server, session, envelope)


@pytest.fixture
def use(settings, tmp_path):
    def use(box, user="", password=""):
        settings.SWIPE_LAST_MAIL_FILE = tmp_path / "last_mail.json"
        settings.SWIPE_HAS_EMAIL_URL, settings.EMAIL_BACKEND = True, "accounts.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", box.port, bool(user)
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = user, password

    return use


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"mail": "530 5.7.0 Must issue a STARTTLS command first"}, "signed in over TLS"),
        ({"rcpt": "530 5.7.0 Authentication Required"}, "signed in over TLS"),
        ({"mail": "550 5.7.1 Authentication required"}, "signed in over TLS"),
        ({"mail": "553 5.7.1 Sender address rejected"}, "refused the sender"),
        ({"rcpt": "554 5.7.1 <ann@example.org>: Relay access denied"}, "will not pass on"),
    ],
)
def test_a_server_that_lets_swipe_in_and_would_not_send_is_not_green(admin, use, answers, said):
    with Picky(**answers) as box:
        use(box)
        finding = findings.mail()
        assert (finding.verdict, said in finding.step) == ("bad", True)
        assert said in enter(admin, box).text


@pytest.mark.parametrize("answers", [{}, {"rcpt": "550 5.1.1 No such user"}])
def test_the_check_sends_nothing_and_does_not_judge_the_admins_address(admin, use, answers):
    with Picky(**answers) as box:
        use(box)
        assert (findings.mail().verdict, box.mails) == ("good", [])


def test_a_refusal_of_the_mail_itself_shows_until_one_gets_through(admin, use):
    with Picky(data="554 Message rejected: Email address is not verified") as box:
        use(box)
        enter(admin, box)
        assert findings.mail().verdict == "bad"
        box.answers.clear()
        enter(admin, box)
        assert findings.mail().verdict == "good"


def test_a_sender_other_than_the_login_is_green_only_after_a_mail(admin, use, mailbox, settings):
    use(mailbox, "apikey", SECRET)
    settings.SWIPE_EMAIL_FROM = settings.DEFAULT_FROM_EMAIL = "Swipe <cards@example.org>"
    assert findings.mail().verdict == "look"
    enter(admin, mailbox)
    assert findings.mail().verdict == "good"


def test_a_python_with_no_root_certificates_uses_certifis(admin, mailbox, tmp_path, monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    assert "certificate is not trusted" in enter(admin, mailbox).text
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "trusted.pem"))
    assert "A test mail went" in enter(admin, mailbox).text


def test_an_app_password_works_as_it_is_pasted(admin, mailbox, read):
    mailbox.password = "abcdefghijklmnop"
    assert "A test mail went" in enter(admin, mailbox, password=f"{PASTED}\xa0").text
    for typed in (PASTED, quote(PASTED)):
        assert mailbox.password == read(EMAIL_URL=f"smtp://ann:{typed}@127.0.0.1:587").EMAIL_HOST_PASSWORD


def test_plain_spaces_are_dropped_only_for_google():
    spaced = "four word pass code"
    assert mail_rules.password_as_meant("smtp.gmail.com", spaced) == "fourwordpasscode"
    assert mail_rules.password_as_meant("mail.example.org", spaced) == spaced


@pytest.mark.parametrize(
    ("user", "answer", "is_told"),
    [
        ("gran@hotmail.co.uk", (535, b"5.7.3 Authentication unsuccessful"), True),
        ("gran@example.org", (535, b"5.7.139 Authentication unsuccessful"), True),
        ("gran@example.org", (535, b"5.7.3 Authentication unsuccessful"), False),
    ],
)
def test_a_host_who_tries_outlook_is_told_that_it_cannot_work(
    admin, mailbox, monkeypatch, user, answer, is_told
):
    def refuse(*_, **__):
        raise smtplib.SMTPAuthenticationError(*answer)

    # In place of the connection itself, so that no name is looked up.
    monkeypatch.setattr(smtplib.SMTP, "connect", refuse)
    page = enter(admin, mailbox, host="smtp-mail.outlook.com", user=user).text
    assert ("no longer take a password" in page) == is_told
