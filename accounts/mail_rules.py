"""How to talk to a mail server, whether EMAIL_URL or the admin named it. The settings import this."""

import re
from email.utils import parseaddr
from typing import Literal
from urllib.parse import urlsplit

Encryption = Literal["none", "starttls", "tls"]

TLS_PORTS = (465, 2465)
STARTTLS_PORTS = (25, 587, 2525, 2587)
# These services have logins that look like email addresses but are not mailboxes.
_RELAY_LOGINS = ("smtp-", "smtp.", "relay.", "mlsender.net", "mailin.fr", "mailtrap.", "sendgrid.")
# Google shows an app password as four groups of letters, often with no-break spaces between them.
_APP_PASSWORD = re.compile(r"\s*[a-z]{4}(\s[a-z]{4}){3}\s*")


def encryption_for(port: int, asked: Encryption) -> Encryption:
    """A well-known port decides the kind of encryption, whatever was asked for."""
    if port in TLS_PORTS:
        return "tls"
    return "starttls" if asked == "tls" and port in STARTTLS_PORTS else asked


def password_as_meant(host: str, typed: str) -> str:
    """Removes the spaces from a pasted Google app password. Other passwords may really contain spaces."""
    is_googles = host.rstrip(".").endswith((".gmail.com", ".googlemail.com")) or not typed.isascii()
    return "".join(typed.split()) if is_googles and _APP_PASSWORD.fullmatch(typed) else typed


def is_outlook_com(host: str, login: str) -> bool:
    """Whether this is a personal Microsoft account. Only company accounts may still use a password."""
    is_personal = re.search(r"@(outlook|hotmail|live|msn)\.", login.lower())
    return bool(is_personal) and host.rstrip(".").endswith((".outlook.com", ".office365.com", ".live.com"))


def is_a_mailbox(login: str) -> bool:
    domain = login.lower().partition("@")[2]
    return "." in domain and not any(f".{part}" in f".{domain}" for part in _RELAY_LOGINS)


def needs_a_sender(login: str, sender: str) -> bool:
    """Whether the host must give a sender's address, because the login is not one that can be used."""
    return bool(login) and not sender and not is_a_mailbox(login)


def usual_sender(login: str, site_url: str) -> str:
    """Most mail accounts send only from the address that signed in."""
    host = urlsplit(site_url).hostname or "localhost"
    return f"Swipe <{login}>" if is_a_mailbox(login) else f"Swipe <swipe@{host}>"


def is_a_sender(text: str) -> bool:
    name, _, domain = parseaddr(text)[1].partition("@")
    return bool(name and domain) and text.isprintable()
