"""What is typed on a kept table's pages."""

from datetime import date, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext

from game.table.names import BadName, clean_name, clean_table_name
from game.translation import current_words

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


@cache
def zones() -> list[tuple[str, str]]:
    return [
        (zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})
    ]


class NextGameForm(forms.Form):
    day = forms.DateField()
    time = forms.TimeField()
    zone = forms.ChoiceField(choices=zones)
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
