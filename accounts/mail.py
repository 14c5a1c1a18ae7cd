"""Mail leaves from threads of its own, so that no request waits for a mail server."""

import logging
import threading
import time
from queue import Full, Queue
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)

SENDERS = 3
RETRY_SECONDS = (5, 30)

_waiting: Queue[EmailMessage] = Queue(500)
_free_senders = threading.Semaphore(SENDERS)


def send_mail_later(subject: str, body: str, to: str, *, reply_to: str = "") -> None:
    """Queues a plain-text mail and returns at once. A failure is logged, never raised."""
    message = EmailMessage(" ".join(subject.split()), body, to=[to], reply_to=reply_to.split())
    try:
        _waiting.put_nowait(message)
    except Full:
        logger.error("A mail was dropped: too many are waiting for the mail server")
    if _free_senders.acquire(blocking=False):
        threading.Thread(target=_send_forever, name="mail", daemon=True).start()


def wait_until_sent() -> None:
    """For tests, which would otherwise end before their mail has left."""
    _waiting.join()


def _send_forever() -> None:
    while True:
        _send(_waiting.get())
        _waiting.task_done()


def _send(message: EmailMessage) -> None:
    for pause in (*RETRY_SECONDS, None):
        try:
            message.connection = None
            message.send()
        except Exception as error:
            if pause is None or not _may_pass(error):
                logger.error("A mail could not be sent: %r", error)
                return
            logger.warning("The mail server did not take a mail; trying again in %d s: %r", pause, error)
            time.sleep(pause)
        else:
            return


def _may_pass(error: Exception) -> bool:
    if isinstance(error, SMTPResponseException):
        return error.smtp_code < 500
    if isinstance(error, SMTPRecipientsRefused):
        return all(code < 500 for code, _ in error.recipients.values())
    return isinstance(error, OSError)
