"""Django's SMTP backend, for people who were never told which kind of TLS their server speaks."""

import ssl

from django.core.mail.backends import smtp


class EmailBackend(smtp.EmailBackend):
    def open(self) -> bool | None:
        try:
            return super().open()
        except ssl.SSLError as error:
            # The server greeted in plain text. It still gets no login before STARTTLS has succeeded.
            if not self.use_ssl or error.reason not in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
                raise
        self.use_ssl, self.use_tls = False, True
        return super().open()
