"""Django's SMTP backend, which falls back to STARTTLS when a server does not speak TLS from the start."""

import smtplib
import ssl
from functools import cached_property

from django.core.mail.backends import smtp

from . import mail_rules, tls


class NoPasswordsTaken(smtplib.SMTPAuthenticationError):
    """The mail service accepts no passwords at all, so no change of settings will help."""


class EmailBackend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return tls.client_context()

    def open(self) -> bool | None:
        try:
            return self._open_either_way()
        except OSError as error:
            if mail_rules.is_outlook_com(self.host, self.username or ""):
                raise NoPasswordsTaken(getattr(error, "smtp_code", 0), repr(error)) from error
            raise

    def _open_either_way(self) -> bool | None:
        try:
            return super().open()
        except ssl.SSLError as error:
            # The server greeted in plain text. It still gets no login before STARTTLS has succeeded.
            if not self.use_ssl or error.reason not in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
                raise
        self.use_ssl, self.use_tls = False, True
        return super().open()
