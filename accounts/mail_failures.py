"""Why a mail was not sent, in words for whoever runs the server."""

import re
import smtplib
import socket
import ssl
from itertools import chain

from django.conf import settings
from django.utils.encoding import force_str

from .smtp import NoPasswordsTaken

_UNREACHED = (
    "The mail server could not be reached. Try again later, or check the host and port in {place}. "
    "Some providers block ports 25, 465 and 587: a mail service's port 2525 usually gets through."
)
_NO_PASSWORDS = (
    "Outlook.com and Hotmail no longer take a password from programs like Swipe, not even an app password, "
    "and nor do most Microsoft 365 accounts. Use another account, such as Gmail, or a mail service."
)
# These match the server's reply. They are tried first, since a reply says more than an exception's type.
ANSWERS = [
    (r"5\d\d 5\.7\.(139|30)\b", _NO_PASSWORDS),
    (
        r"530|5\d\d .*(auth\w* (is )?required|not authenticated)",
        "The mail server sends only for those who have signed in over TLS. Give a user and a password in "
        "{place}, with port 587 or 465.",
    ),
    (
        r"5\d\d .*\brelay(ing)? (access )?(denied|not permitted|not allowed)|5\d\d .*unable to relay",
        "The mail server will not pass on Swipe's mail. It may need a user and a password in {place}, or it "
        "may not allow {sender}.",
    ),
]
# The first match is used, so subclasses come before their base classes.
REASONS: list[tuple[type[Exception], str]] = [
    (NoPasswordsTaken, _NO_PASSWORDS),
    (
        smtplib.SMTPAuthenticationError,
        "The mail server refused the user name or password in {place}. Gmail, iCloud and Yahoo need an "
        "app password, made in the account's security settings.",
    ),
    (smtplib.SMTPSenderRefused, "The mail server refused the sender. Check {sender} and {place}."),
    (smtplib.SMTPRecipientsRefused, "The mail server refused that address, which may be mistyped."),
    (smtplib.SMTPDataError, "The mail server refused the message. It may not allow {sender}."),
    (
        smtplib.SMTPNotSupportedError,
        "The mail server does not offer what {place} or this address needs. A password is sent only over "
        "TLS, so try port 587 or 465.",
    ),
    (smtplib.SMTPServerDisconnected, "The mail server hung up or stopped answering. Try again later."),
    (smtplib.SMTPException, "The mail server turned Swipe away. Try again later, or check {place}."),
    (
        ssl.SSLCertVerificationError,
        "The mail server's certificate is not trusted. Check the host in {place}, and this computer's clock.",
    ),
    (ssl.SSLError, "No secure connection could be made to the mail server. Check the host in {place}."),
    (socket.gaierror, "The mail server named in {place} could not be found."),
    (OSError, _UNREACHED),
]


def in_plain_words(error: OSError | ValueError) -> str:
    by_answer = (reason for pattern, reason in ANSWERS if re.match(pattern, _answer(error), re.I | re.S))
    by_kind = (reason for kind, reason in REASONS if isinstance(error, kind))
    reason = next(
        chain(by_answer, by_kind), "The address of the sender or of the reader is not one that mail can use."
    )
    if settings.SWIPE_HAS_EMAIL_URL:
        return reason.format(place="EMAIL_URL", sender="SWIPE_EMAIL_FROM")
    return reason.format(place="the mail settings", sender="the sender's address")


def _answer(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, reply = next(iter(error.recipients.values()))
        return f"{code} {force_str(reply, errors='replace')}"
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{error.smtp_code} {force_str(error.smtp_error, errors='replace')}"
    return ""
