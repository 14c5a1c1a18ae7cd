"""How to talk to a mail server, whether EMAIL_URL or the admin named it. The settings import this."""

import re
from email.utils import parseaddr
from typing import Literal
from urllib.parse import urlsplit

Encryption = Literal["none", "starttls", "tls"]

TLS_PORTS = (465, 2465)
STARTTLS_PORTS = (25, 587, 2525, 2587)
# Services whose logins look like addresses, and are no mailbox.
_RELAY_LOGINS = ("smtp-", "smtp.", "relay.", "mlsender.net", "mailin.fr", "mailtrap.", "sendgrid.")
# As Google shows it, and a browser copies it: four groups, with no-break spaces between them.
_APP_PASSWORD = re.compile(r"\s*[a-z]{4}(\s[a-z]{4}){3}\s*")


def encryption_for(port: int, asked: Encryption) -> Encryption:
    """A well-known port speaks one way, whatever was asked for."""
    if port in TLS_PORTS:
        return "tls"
    return "starttls" if asked == "tls" and port in STARTTLS_PORTS else asked


def password_as_meant(host: str, typed: str) -> str:
    """Anywhere but at Google, plain spaces may be part of a password."""
    is_googles = host.rstrip(".").endswith((".gmail.com", ".googlemail.com")) or not typed.isascii()
    return "".join(typed.split()) if is_googles and _APP_PASSWORD.fullmatch(typed) else typed


def is_outlook_com(host: str, login: str) -> bool:
    """A personal account at Microsoft's own server. A company's may still be allowed a password."""
    is_personal = re.search(r"@(outlook|hotmail|live|msn)\.", login.lower())
    return bool(is_personal) and host.rstrip(".").endswith((".outlook.com", ".office365.com", ".live.com"))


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
