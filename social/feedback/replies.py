"""Mails a reply, once however often Send is pressed, and records it only if the mail server took it."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import mail_server
from accounts.languages import offered
from accounts.mail_failures import in_plain_words
from accounts.models import User

from .models import Feedback

logger = logging.getLogger(__name__)

REPEAT_WITHIN = timedelta(minutes=10)
# A send that seems to last longer than this belongs to a process that died.
LONGEST_SEND = timedelta(minutes=3)
WAIT_SECONDS = 25


class NotSent(Exception):
    """The reply was not sent. The message is for staff to read."""


def send(feedback: Feedback, author: User | None, text: str) -> bool:
    """Sends a reply. Returns False if the same reply has just been sent. Raises NotSent."""
    if not mail_server.has_mail_server():
        raise NotSent("This server has no mail server to send it with.")
    with _one_reply_at_a_time(feedback):
        if feedback.replies.filter(text=text, sent_at__gt=timezone.now() - REPEAT_WITHIN).exists():
            return False
        _mail(feedback, text)
        feedback.replies.create(author=author, text=text)
    return True


@contextmanager
def _one_reply_at_a_time(feedback: Feedback) -> Iterator[None]:
    """Lets one reply be sent at a time, so that a second press of Send waits to learn how the first went.

    A row lock would need a transaction, which on SQLite would block every table.
    """
    row = Feedback.objects.filter(pk=feedback.pk)
    give_up_at = time.monotonic() + WAIT_SECONDS
    while not row.exclude(replying_since__gt=timezone.now() - LONGEST_SEND).update(
        replying_since=timezone.now()
    ):
        if time.monotonic() > give_up_at:
            raise NotSent("An earlier reply is still waiting for the mail server. Try again in a minute.")
        time.sleep(0.2)
    try:
        yield
    finally:
        row.update(replying_since=None)


def _mail(feedback: Feedback, text: str) -> None:
    quoted = "\n".join(f"> {line}" for line in feedback.text.splitlines())
    with translation.override(offered(feedback.language) or settings.LANGUAGE_CODE):
        subject = _("Your feedback on Swipe")
        body = _("%(reply)s\n\nYou wrote:\n%(quoted)s\n") % {"reply": text, "quoted": quoted}
    try:
        message = EmailMessage(subject, body, to=[feedback.email])
        mail_server.send(message, mail_server.saved_server())
    except (OSError, ValueError) as error:
        logger.warning("The reply to feedback %d was not sent: %r", feedback.pk, error)
        raise NotSent(in_plain_words(error)) from error
