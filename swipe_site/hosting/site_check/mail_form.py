"""The mail settings, and the test mail that they must pass before they are kept."""

import logging
import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.core.mail import EmailMessage
from django.http import QueryDict

from accounts import mail_rules, mail_server
from accounts.fields import AS_TYPED
from accounts.mail_failures import in_plain_words
from accounts.mail_server import SavedServer

logger = logging.getLogger(__name__)


class MailForm(forms.Form):
    host = forms.CharField(
        max_length=253, help_text="Such as smtp.gmail.com.", widget=forms.TextInput(AS_TYPED)
    )
    port = forms.IntegerField(min_value=1, max_value=65535, help_text="Usually 587 or 465.")
    user = forms.CharField(
        max_length=254,
        required=False,
        help_text="Often your email address.",
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "off"}),
    )
    # A typed password is shown again if the test fails. The stored one is never put in the form.
    password = forms.CharField(
        max_length=1000,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    sender = forms.EmailField(
        label="Sender's address",
        max_length=254,
        required=False,
        help_text="Leave it empty if it is the user.",
    )
    to = forms.EmailField(label="Send the test to")

    def __init__(self, data: QueryDict | None, *, to: str) -> None:
        self.stored, self.is_fixed = mail_server.saved_server(), settings.SWIPE_HAS_EMAIL_URL
        shown = asdict(self.stored) | {"password": ""} if self.stored else {"port": 587}
        super().__init__(data, initial=shown | {"to": to})
        if self.stored and self.stored.password:
            self.fields["password"].help_text = "One is stored. Leave this empty to keep it."
        if self.is_fixed:
            self.fields = {"to": self.fields["to"]}

    def clean_host(self) -> str:
        host = str(self.cleaned_data["host"]).lower()
        if not re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*\.?", host):
            raise forms.ValidationError("Give the name alone, such as smtp.gmail.com, with no :// or port.")
        return host

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if self.errors or self.is_fixed:
            return typed
        typed["password"] = mail_rules.password_as_meant(typed["host"], typed["password"])
        if typed["user"] and not typed["password"]:
            typed["password"] = self._stored_password()
        if bool(typed["user"]) != bool(typed["password"]):
            self.add_error("password" if typed["user"] else "user", "Give both the user and the password.")
        elif not (typed["user"] + typed["password"]).isascii():
            self.add_error("password", "A mail login cannot have accents or other special letters.")
        elif mail_rules.needs_a_sender(typed["user"], typed["sender"] or settings.SWIPE_EMAIL_FROM):
            self.add_error("sender", "That user is not a mailbox. Give an address that it may send from.")
        return typed

    def _stored_password(self) -> str:
        """The stored password, but only for the same host and user, so that it cannot be sent to another
        server.
        """
        is_same = all(self.cleaned_data[name] == self.initial.get(name) for name in ("host", "user"))
        return self.stored.password if self.stored and is_same else ""

    def try_and_keep(self) -> bool:
        typed = dict(self.cleaned_data)
        message = EmailMessage("A test from Swipe", "Your Swipe site can send mail.\n", to=[typed.pop("to")])
        server = None if self.is_fixed else SavedServer(**typed)
        try:
            mail_server.send(message, server)
        except (OSError, ValueError) as error:
            logger.warning("The test mail was not sent: %r", error)
            self.add_error(None, f"{in_plain_words(error)} Nothing was sent or saved.")
            return False
        if server:
            mail_server.keep(server)
        return True
