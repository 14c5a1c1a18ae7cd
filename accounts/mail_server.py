"""Which mail server is used: EMAIL_URL's, or else the one that was entered in the admin."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from smtplib import SMTPDataError

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils.crypto import salted_hmac

from . import mail_outcome, mail_rules
from .models import MailServer


@dataclass(frozen=True)
class SavedServer:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    sender: str

    def connection(self) -> BaseEmailBackend:
        encryption = mail_rules.encryption_for(self.port, "tls" if self.user else "none")
        backend: BaseEmailBackend = get_connection(
            "accounts.smtp.EmailBackend",
            host=self.host,
            port=self.port,
            username=self.user,
            password=self.password,
            use_tls=encryption == "starttls",
            use_ssl=encryption == "tls",
        )
        return backend

    @property
    def from_address(self) -> str:
        chosen = settings.SWIPE_EMAIL_FROM or (self.sender and f"Swipe <{self.sender}>")
        return chosen or mail_rules.usual_sender(self.user, settings.SWIPE_URL)


def saved_server() -> SavedServer | None:
    """The mail server saved in the admin. None if EMAIL_URL is set, or if the secret key has changed."""
    if settings.SWIPE_HAS_EMAIL_URL or not (row := MailServer.objects.first()):
        return None
    try:
        password = _cipher().decrypt(row.sealed_password).decode()
    except InvalidToken:
        return None
    return SavedServer(row.host, row.port, row.user, password, row.sender)


def keep(server: SavedServer) -> None:
    sealed = _cipher().encrypt(server.password.encode()).decode()
    place = {"host": server.host, "port": server.port, "user": server.user, "sender": server.sender}
    MailServer.objects.update_or_create(pk=1, defaults=place | {"sealed_password": sealed})


def forget() -> None:
    MailServer.objects.all().delete()


def has_mail_server() -> bool:
    """Without a mail server, mail is only printed to the log, so no page may say that it was sent."""
    return "smtp" in settings.EMAIL_BACKEND or saved_server() is not None


def connection_to(server: SavedServer | None) -> BaseEmailBackend:
    """With None, connects to the server in Django's settings."""
    return server.connection() if server else get_connection()


def sender_for(server: SavedServer | None) -> str:
    return server.from_address if server else str(settings.DEFAULT_FROM_EMAIL)


def name_of(server: SavedServer | None) -> str:
    """A string that changes whenever a setting that affects which mail is accepted changes."""
    own = settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_HOST_USER
    host, port, user = (server.host, server.port, server.user) if server else own
    return f"{sender_for(server)} as {user} at {host}:{port}"


def send(message: EmailMessage, server: SavedServer | None) -> None:
    """Waits for the mail server, and raises OSError or ValueError."""
    if server:
        message.from_email = server.from_address
    try:
        connection_to(server).send_messages([message])
    except SMTPDataError as error:
        if error.smtp_code >= 500:
            mail_outcome.note(name_of(server), "refused")
        raise
    mail_outcome.note(name_of(server), "taken")


def _cipher() -> Fernet:
    """Encrypts the password, so that a dump of the database alone does not give it away."""
    return Fernet(urlsafe_b64encode(salted_hmac("mail password", "", algorithm="sha256").digest()))
