"""How to talk to a mail server, whether EMAIL_URL or the admin named it. The settings import this."""

from email.utils import parseaddr
from typing import Literal
from urllib.parse import urlsplit

Encryption = Literal["none", "starttls", "tls"]

TLS_PORTS = (465, 2465)
STARTTLS_PORTS = (25, 587, 2525, 2587)
# Services whose logins look like addresses, and are no mailbox.
_RELAY_LOGINS = ("smtp-", "smtp.", "relay.", "mlsender.net", "mailin.fr", "mailtrap.", "sendgrid.")


def encryption_for(port: int, asked: Encryption) -> Encryption:
    """A well-known port speaks one way, whatever was asked for."""
    if port in TLS_PORTS:
        return "tls"
    return "starttls" if asked == "tls" and port in STARTTLS_PORTS else asked


def is_a_mailbox(login: str) -> bool:
    domain = login.lower().partition("@")[2]
    return "." in domain and not any(f".{part}" in f".{domain}" for part in _RELAY_LOGINS)


def needs_a_sender(login: str, sender: str) -> bool:
    """A mail service refuses a sender that it has not been told of."""
    return bool(login) and not sender and not is_a_mailbox(login)


def usual_sender(login: str, site_url: str) -> str:
    """Most mail accounts send only from the address that signed in."""
    host = urlsplit(site_url).hostname or "localhost"
    return f"Swipe <{login}>" if is_a_mailbox(login) else f"Swipe <swipe@{host}>"


def is_a_sender(text: str) -> bool:
    name, _, domain = parseaddr(text)[1].partition("@")
    return bool(name and domain) and text.isprintable()
