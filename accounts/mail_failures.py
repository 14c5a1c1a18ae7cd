"""Why a mail was not sent, in words for whoever runs the server."""

import smtplib
import socket
import ssl

from django.conf import settings

_UNREACHED = (
    "The mail server could not be reached. Try again later, or check the host and port in {place}. "
    "Some providers block ports 25, 465 and 587: a mail service's port 2525 usually gets through."
)
# The first that fits is used, so the particular come before the general.
REASONS: list[tuple[type[Exception], str]] = [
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
    (ssl.SSLError, "No secure connection could be made to the mail server. Check the host in {place}."),
    (socket.gaierror, "The mail server named in {place} could not be found."),
    (OSError, _UNREACHED),
]


def in_plain_words(error: OSError | ValueError) -> str:
    reasons = (reason for kind, reason in REASONS if isinstance(error, kind))
    reason = next(reasons, "The address of the sender or of the reader is not one that mail can use.")
    if settings.SWIPE_HAS_EMAIL_URL:
        return reason.format(place="EMAIL_URL", sender="SWIPE_EMAIL_FROM")
    return reason.format(place="the mail settings", sender="the sender's address")
