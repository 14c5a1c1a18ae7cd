"""Why a mail was not sent, in words for whoever runs the server."""

import smtplib
import socket
import ssl

# The first that fits is used, so the particular come before the general.
REASONS: list[tuple[type[Exception], str]] = [
    (smtplib.SMTPAuthenticationError, "The mail server refused the user name or password in EMAIL_URL."),
    (smtplib.SMTPSenderRefused, "The mail server refused the sender. Check SWIPE_EMAIL_FROM and EMAIL_URL."),
    (smtplib.SMTPRecipientsRefused, "The mail server refused that address, which may be mistyped."),
    (smtplib.SMTPDataError, "The mail server refused the message."),
    (smtplib.SMTPNotSupportedError, "The mail server does not offer what EMAIL_URL or this address needs."),
    (smtplib.SMTPServerDisconnected, "The mail server hung up or stopped answering. Try again later."),
    (smtplib.SMTPException, "The mail server turned Swipe away. Try again later, or check EMAIL_URL."),
    (ssl.SSLError, "No secure connection could be made to the mail server. Check EMAIL_URL."),
    (socket.gaierror, "The mail server named in EMAIL_URL could not be found."),
    (OSError, "The mail server could not be reached. Try again later, or check EMAIL_URL."),
]


def in_plain_words(error: OSError | ValueError) -> str:
    reasons = (reason for kind, reason in REASONS if isinstance(error, kind))
    return next(reasons, "The address of the sender or of the reader is not one that mail can use.")
