"""Reply by mail, in the admin."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from social.feedback import replies
from social.feedback.models import Feedback
from tests.support.accounts import Visitor, sign_up
from tests.support.mailbox import Mailbox
from tests.support.programs import free_port

LIST = "/admin/feedback/feedback/"
FORM = {"text": "Cats are coming", "done": "on"}


class SlowMailbox(Mailbox):
    async def handle_DATA(self, *arguments):
        await asyncio.sleep(1)
        return await super().handle_DATA(*arguments)


class RefusingMailbox(Mailbox):
    async def handle_RCPT(self, *_):
        return "550 5.1.1 No such user"


@pytest.fixture
def feedback(db):
    return Feedback.objects.create(kind="bug", text="More cats", email="gran@example.org")


@pytest.fixture
def reply(feedback):
    return f"{LIST}{feedback.pk}/reply/"


@pytest.fixture
def port(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    return settings.EMAIL_PORT


def assert_not_sent(page, reason):
    assert all(text in page for text in (reason, "nothing was sent", "Cats are coming</textarea>"))
    assert not any(python in page for python in ("Errno", "b&#x27;"))
    assert list(Feedback.objects.values_list("status", "replies")) == [("new", None)]


def test_a_reply_is_recorded_only_once_the_mail_server_has_taken_it(moderator, signed_in, reply, port):
    assert signed_in("Clerk", is_staff=True).post(reply, FORM).status_code == 403
    assert_not_sent(moderator.post(reply, FORM).text, "could not be reached")
    with RefusingMailbox(port):
        assert_not_sent(moderator.post(reply, FORM).text, "refused that address")
    with Mailbox(port) as mailbox:
        page = moderator.post(reply, FORM, follow=True).text
    assert all(text in page for text in ("was sent to gran@example.org", "Cats are coming"))
    [mail] = mailbox.mails
    assert mail["To"] == "gran@example.org"
    assert mail.get_content().splitlines() == ["Cats are coming", "", "You wrote:", "> More cats"]
    assert Feedback.objects.get().status == "done"


def test_with_no_mail_server_nothing_is_listed_as_sent(moderator, reply):
    page = moderator.get(reply).text
    assert "mailto:gran@example.org" in page
    assert "Send reply" not in page
    assert_not_sent(moderator.post(reply, FORM).text, "no mail server")


def test_reply_by_mail_keeps_the_notes_and_status_that_were_typed(moderator, feedback, reply, port):
    change = f"{LIST}{feedback.pk}/change/"
    assert 'name="_reply" value="Reply by mail"' in moderator.get(change).text
    assert moderator.get(reply).context["form"]["done"].value()
    assert moderator.post(change, {"status": "declined", "notes": "No room", "_reply": "x"}).url == reply
    assert list(Feedback.objects.values_list("status", "notes")) == [("declined", "No room")]
    assert not moderator.get(reply).context["form"]["done"].value()


def test_a_reply_waits_for_an_earlier_one_but_not_for_a_dead_process(moderator, reply, port, monkeypatch):
    monkeypatch.setattr(replies, "WAIT_SECONDS", 0)
    Feedback.objects.update(replying_since=timezone.now())
    with Mailbox(port) as mailbox:
        assert_not_sent(moderator.post(reply, FORM).text, "still waiting")
        Feedback.objects.update(replying_since=timezone.now() - timedelta(minutes=4))
        moderator.post(reply, FORM)
    assert len(mailbox.mails) == 1


def test_a_double_click_mails_once_and_both_presses_say_so(start_server):
    with SlowMailbox() as mailbox:
        server = start_server(EMAIL_URL=mailbox.url)
        Visitor(server).submit("/feedback/", kind="bug", text="More cats", email="gran@example.org")
        boss = sign_up(server)
        server.sql("UPDATE accounts_user SET is_staff = TRUE, is_superuser = TRUE")

        def press(text):
            tab = Visitor(server)
            tab.cookies.update(boss.cookies)
            return tab.submit(f"{LIST}1/reply/", text=text).text

        with ThreadPoolExecutor() as pool:
            assert ["was sent to" in page for page in pool.map(press, ["Soon"] * 2)] == [True] * 2
        press("And dogs")
    texts = ["Soon", "And dogs"]
    assert [mail.get_content().splitlines()[0] for mail in mailbox.mails] == texts
    assert [text for [text] in server.sql("SELECT text FROM feedback_reply ORDER BY id")] == texts
