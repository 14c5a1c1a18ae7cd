import re

from django import forms
from django.utils.translation import gettext_lazy as _

from game.regions import number

from .models import Feedback

LONGEST_TEXT = 4000
LONGEST_EMAIL = 254
_SCREEN = re.compile(r"[0-9]{1,5}x[0-9]{1,5}( at [0-9.]{1,5}x)?")


class FeedbackForm(forms.Form):
    kind = forms.ChoiceField(
        choices=Feedback.Kind.choices,
        initial=Feedback.Kind.SUGGESTION,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a suggestion or a bug.")),
    )
    text = forms.CharField(error_messages={"required": _("Write a few words first.")})
    email = forms.EmailField(
        required=False,
        max_length=LONGEST_EMAIL,
        error_messages={
            "invalid": _("That does not look like an email address. You can also leave it empty.")
        },
    )
    details = forms.BooleanField(required=False, initial=True)

    def clean_text(self) -> str:
        # A browser sends each line break as two characters, and the writer counted one.
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > LONGEST_TEXT:
            raise forms.ValidationError(
                _("That is %(length)s characters, and the most is %(most)s. Please shorten it."),
                params={"length": number(len(text)), "most": number(LONGEST_TEXT)},
            )
        return text

    def screen(self) -> str:
        """A script fills this in, so a bad value is dropped without troubling the writer."""
        text = str(self.data.get("screen", ""))
        return text if _SCREEN.fullmatch(text) else ""


class ReplyForm(forms.Form):
    text = forms.CharField(
        label="Reply", widget=forms.Textarea({"class": "vLargeTextField", "autofocus": True})
    )
    status = forms.ChoiceField(choices=Feedback.Status.choices, required=False, widget=forms.HiddenInput)
    """As it was when the page was opened. One that somebody has chosen since is not replaced."""
    done = forms.BooleanField(label="Set the status to Done", required=False, initial=True)
