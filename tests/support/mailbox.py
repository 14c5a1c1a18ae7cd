"""A real SMTP server on loopback."""

import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from .programs import free_port, until

SECRET = "a #secret, 100%"


class Mailbox:
    def __init__(self, port=None, **options):
        """The options are aiosmtpd's."""
        self.mails = []
        self.port = port or free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60, **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link_for(self, address):
        """Waits for a mail to this address, and gives the link in the latest."""
        mails = until(lambda: [mail for mail in self.mails if mail["To"] == address], "a mail")
        return link_in(mails[-1].get_content())


def link_in(text):
    return re.search(r"https?://\S+", text)[0]


def enter(admin, mailbox, **changes):
    """Fills in Site check's mail form."""
    place = {"host": "127.0.0.1", "port": mailbox.port, "user": "cards@example.org", "password": SECRET}
    return admin.post("/admin/mail/", place | {"to": "ann@example.org"} | changes, follow=True)
