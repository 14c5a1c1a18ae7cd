"""Whether the mail server would take a mail, found out without sending one."""

import smtplib
from contextlib import closing
from email.utils import parseaddr
from typing import cast

from django.conf import settings
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address

from . import mail_outcome, mail_server
from .models import User

_NO_SUCH_MAILBOX = b"5.1.1"


def rehearse(server: mail_server.SavedServer | None) -> None:
    """Talks SMTP as far as naming a sender and a recipient. Raises OSError or ValueError, as sending does."""
    sender = mail_server.sender_for(server)
    admins = User.objects.filter(is_superuser=True, is_active=True).exclude(email="").order_by("pk")
    reader = sanitize_address(admins.values_list("email", flat=True).first() or sender, "utf-8")
    with closing(cast(smtp.EmailBackend, mail_server.connection_to(server))) as backend:
        backend.open()
        client = cast(smtplib.SMTP, backend.connection)
        client.ehlo_or_helo_if_needed()
        code, reply = client.mail(sanitize_address(sender, "utf-8"))
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, reply, sender)
        code, reply = client.rcpt(reader)
        if code not in (250, 251) and not reply.startswith(_NO_SUCH_MAILBOX):
            raise smtplib.SMTPRecipientsRefused({reader: (code, reply)})
    if mail_outcome.last(mail_server.name_of(server)) == "refused":
        raise smtplib.SMTPDataError(554, "the last mail was refused")


def is_unproven(server: mail_server.SavedServer | None) -> bool:
    """Whether only a real mail can show that the sender's address is accepted.

    A service may refuse a sender other than its login only after reading the whole mail. A server that was
    entered in the admin has already passed a test mail.
    """
    login = settings.EMAIL_HOST_USER.lower()
    if server or login in ("", parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower()):
        return False
    return mail_outcome.last(mail_server.name_of(server)) is None
