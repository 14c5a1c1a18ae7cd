"""Mail waits in the database and leaves from threads of its own, so that no request waits for a mail
server and a restart loses nothing. A process that dies in mid-send may cause a second copy."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from django.core.mail import EmailMessage
from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from realtime import database, tasks
from realtime.bus import PROCESS_ID
from realtime.models import SILENCE_MEANS_DEAD, Process

from . import mail_server
from .models import User, WaitingMail

logger = logging.getLogger(__name__)

SENDERS = 3
MOST_WAITING = 500
# The retries add up to about an hour, which is as long as a reset link lasts.
RETRY_SECONDS: tuple[int, ...] = (5, 10, 15, 30, 60, 60, 120, *[300] * 11)
LONGEST_PAUSE = timedelta(seconds=max(RETRY_SECONDS)) + SILENCE_MEANS_DEAD
# Older mail is dropped. It comes from a restored backup, or from before a long stop.
STALE_AFTER = timedelta(days=1)

_free_senders = threading.Semaphore(SENDERS)
_claiming = threading.Lock()
_being_sent: set[int] = set()


def send_mail_later(subject: str, body: str, to: str) -> None:
    """Stores a plain-text mail and returns at once. A failure to send it is logged, never raised."""
    if WaitingMail.objects.count() >= MOST_WAITING:
        logger.error("A mail was dropped: too many are waiting for the mail server")
        return
    WaitingMail.objects.create(subject=" ".join(subject.split()), body=body, to=to)
    transaction.on_commit(_start_sender)


def wait_until_sent() -> None:
    """Returns once all the mail that is due has been tried. For tests."""
    for _ in range(SENDERS):
        _free_senders.acquire()
    try:
        while mail := _claim():
            _send(mail)
    finally:
        _free_senders.release(SENDERS)


@tasks.every(5)
async def send_waiting_mail() -> None:
    if await database.run(WaitingMail.objects.exists):
        for _ in range(await database.run(lambda: _due()[:SENDERS].count())):
            _start_sender()


@receiver(post_delete, sender=User)
def _forget_address(instance: User, **_: Any) -> None:
    WaitingMail.objects.filter(to=instance.email).delete()


def _start_sender() -> None:
    # The thread is a daemon, so that a silent mail server cannot hold up a shutdown.
    if _free_senders.acquire(blocking=False):
        threading.Thread(target=_send_what_is_due, name="mail", daemon=True).start()


def _send_what_is_due() -> None:
    try:
        while mail := _claim():
            _send(mail, meanwhile=connection.close)
    except Exception:
        logger.exception("Waiting mail could not be read or updated")
    finally:
        _free_senders.release()
        connection.close()


def _due() -> QuerySet[WaitingMail]:
    others = Process.objects.alive().exclude(id=PROCESS_ID).values("id")
    now = timezone.now()
    # Mail that is due further ahead than the longest pause means that the clock was set back.
    due = WaitingMail.objects.filter(Q(due_at__lte=now) | Q(due_at__gt=now + LONGEST_PAUSE))
    return due.exclude(sender__in=others).exclude(pk__in=_being_sent.copy()).order_by("due_at")


def _claim() -> WaitingMail | None:
    """Claims one due mail. If several processes race for it, the conditional update picks one."""
    with _claiming:
        while mail := _due().first():
            unclaimed = WaitingMail.objects.filter(pk=mail.pk, due_at=mail.due_at)
            # The mail is also postponed, because a process that has just started may have no heartbeat yet.
            if unclaimed.update(sender=PROCESS_ID, due_at=timezone.now() + SILENCE_MEANS_DEAD):
                _being_sent.add(mail.pk)
                return mail
    return None


def _send(mail: WaitingMail, meanwhile: Callable[[], None] = lambda: None) -> None:
    row = WaitingMail.objects.filter(pk=mail.pk)
    try:
        server = mail_server.saved_server()
        # A sender thread gives its database connection back to the pool while it waits for the mail server.
        meanwhile()
        if (pause := _try(mail, server)) is None:
            row.delete()
        else:
            row.update(sender="", tries=mail.tries + 1, due_at=timezone.now() + timedelta(seconds=pause))
    finally:
        _being_sent.discard(mail.pk)


def _try(mail: WaitingMail, server: mail_server.SavedServer | None) -> int | None:
    """Tries to send. Returns the seconds until the next try, or None if there will be none."""
    if timezone.now() - mail.written_at > STALE_AFTER:
        logger.error("A mail was dropped: it has waited since %s", mail.written_at)
        return None
    try:
        message = EmailMessage(mail.subject, mail.body, to=[mail.to])
        mail_server.send(message, server)
    except Exception as error:
        if mail.tries < len(RETRY_SECONDS) and _is_temporary(error):
            pause = RETRY_SECONDS[mail.tries]
            logger.warning("The mail server did not take a mail; trying again in %d s: %r", pause, error)
            return pause
        logger.error("A mail could not be sent: %r", error)
    return None


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, SMTPResponseException):
        return error.smtp_code < 500
    if isinstance(error, SMTPRecipientsRefused):
        return all(code < 500 for code, _ in error.recipients.values())
    return isinstance(error, OSError)
