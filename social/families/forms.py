"""What is typed on a kept table's pages."""

from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext

from game.table.names import BadName, clean_name, clean_table_name
from game.translation import current_words

from .time_zone import known_zones

FURTHEST_AHEAD = timedelta(days=2 * 366)


class NameField(forms.CharField):
    tidy = staticmethod(clean_name)

    def clean(self, value: Any) -> str:
        try:
            return self.tidy(self.to_python(value) or "")
        except BadName as error:
            raise forms.ValidationError(error.why.say(current_words())) from None


class TableNameField(NameField):
    tidy = staticmethod(clean_table_name)  # type: ignore[assignment]


class NameForm(forms.Form):
    name = NameField()


class TableNameForm(forms.Form):
    name = TableNameField()


class NextGameForm(forms.Form):
    day = forms.DateField()
    time = forms.TimeField()
    zone = forms.ChoiceField(choices=lambda: [(zone, zone) for zone in known_zones()])
    weekly = forms.BooleanField(required=False)

    def clean(self) -> None:
        if self.errors:
            return
        given, now = self.cleaned_data, timezone.now()
        day: date = given["day"]
        if abs(day - now.date()) > FURTHEST_AHEAD:
            self.add_error("day", gettext("Choose a day within two years."))
        elif not given["weekly"] and datetime.combine(day, given["time"], ZoneInfo(given["zone"])) < now:
            self.add_error("day", gettext("That time has passed."))
